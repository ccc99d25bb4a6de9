"""The rules of a game: tiles, board and settings."""
