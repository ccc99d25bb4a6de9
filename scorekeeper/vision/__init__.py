"""From a photo to a position. Only `scans` works without the extra `photo`."""
