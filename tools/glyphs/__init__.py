"""Train the network that reads a square of a photo, on pictures drawn here. Run: python -m tools.glyphs

It needs the extras `photo` and `train`, and the Debian packages that fonts.py names. No real photo is used.
"""
