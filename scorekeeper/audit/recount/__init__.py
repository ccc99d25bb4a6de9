"""The recount, which makes a ruling from score sheets and a final board."""
