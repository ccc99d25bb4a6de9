"""The club's ladder: which games count, for whom, and over which dates."""
