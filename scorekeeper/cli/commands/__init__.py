"""The commands, a module for each topic. `main` loads only the one that is run."""
