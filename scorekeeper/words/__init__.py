"""Word lists: looking words up, and reading the lists that users own."""
