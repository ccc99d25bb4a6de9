"""Seating the next round."""
