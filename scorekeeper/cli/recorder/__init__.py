"""Recording a game: at the prompt, through a pipe, or from a file of typed entries."""
