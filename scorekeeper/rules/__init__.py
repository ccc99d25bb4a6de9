"""What a game is: tiles, board and settings."""
