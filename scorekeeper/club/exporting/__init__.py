"""Writing games and tournaments to files."""
