"""The Russian and German messages."""
