"""Record, score and judge crossword board games, and run their tournaments."""

__version__ = "0.1.0"
