"""The hall's pages: a second front end on `club`. A route reads its input, makes one call, and draws the answer."""
