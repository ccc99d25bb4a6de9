"""What a recorder types: one entry a line, at the prompt, through a pipe or in a file."""
