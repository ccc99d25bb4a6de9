"""The search for the likeliest plays behind score sheets and a final board, and its table of costs."""
