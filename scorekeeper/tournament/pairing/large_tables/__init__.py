"""Seating players at tables of three and four."""
