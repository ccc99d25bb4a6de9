"""Entries, and the replay that turns them into a board and a score sheet."""
