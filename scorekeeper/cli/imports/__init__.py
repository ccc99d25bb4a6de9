"""Taking files into the database. Each step stores one thing that was read, and says what it did."""
