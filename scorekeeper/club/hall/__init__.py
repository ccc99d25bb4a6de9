"""What the hall's pages can see and do."""
