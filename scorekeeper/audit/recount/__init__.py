"""From score sheets and a final board to a ruling."""
