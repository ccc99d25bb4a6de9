"""Results, standings, pairing and ratings."""
