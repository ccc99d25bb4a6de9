"""Pairing the next round."""
