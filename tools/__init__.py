"""What builds the word lists, catalogues, schemas and command reference. None of it is in the wheel."""
