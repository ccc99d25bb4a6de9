"""Recording one game: starting it, checking and storing each entry, and answering the recorder."""
