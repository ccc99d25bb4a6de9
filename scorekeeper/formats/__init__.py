"""What people type, and the files that they bring and take away."""
