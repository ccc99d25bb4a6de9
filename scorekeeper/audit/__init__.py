"""Explaining a wrong score, and rebuilding a game from a score sheet."""
