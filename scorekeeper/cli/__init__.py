"""Commands, the recorder's prompt, and drawing in the terminal."""
