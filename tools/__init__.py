"""The tools that build the word lists, catalogues, schemas and command reference. They are not in the wheel."""
