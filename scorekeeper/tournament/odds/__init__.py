"""How a division may end: what is proved, what is likely, and what each player needs."""
