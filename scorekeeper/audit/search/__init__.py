"""One search, with one table of costs, for the plays that score sheets and a final board stand for."""
