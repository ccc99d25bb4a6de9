"""What each kind of entry does to a tournament. `tournament.apply` chooses among them."""
