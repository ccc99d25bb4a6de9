"""The race for the prizes in the last rounds, as the contenders system simulates it."""
