"""Reading a position from a photo. Only the module `scans` works without the extra `photo`."""
