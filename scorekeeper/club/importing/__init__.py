"""Taking files into the database. A file is read first, and what was read is stored in one transaction."""
