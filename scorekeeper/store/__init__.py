"""The one SQLite file: append-only logs, and totals cached from them."""
