"""One comparison that tells whether two games or results are the same, and what is done about it."""
