"""Sizes past which input is refused at once. All are well above real use; docs/reference/limits.md lists them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 20 * MEGABYTE
WORKBOOK_BYTES = 200 * MEGABYTE
PHOTO_BYTES = 40 * MEGABYTE
RULES_BYTES = MEGABYTE // 16
WORD_LIST_BYTES = 500 * MEGABYTE
UNPACKED_WORKBOOK_BYTES = 500 * MEGABYTE

REQUEST_BYTES = MEGABYTE // 32
SENT_PHOTO_BYTES = 8 * MEGABYTE
REQUESTS_A_SECOND = 40
OWN_REQUESTS_A_SECOND = 1_000
POSTS_A_SECOND = 20

TEXT_LINES = 20_000
"""The most lines in a game, a board or another program's tournament. Tables and word lists have their own limits."""
LINE_LENGTH = 10_000
NAME_LENGTH = 100
WORD_LENGTH = 40
NESTING = 20

BOARD_SIDE = 25
RACK = 12
ENTRIES = 5_000
SHEET_TURNS = 300
WORDS = 10_000_000
SPREADSHEET_ROWS = 200_000
SPREADSHEET_COLUMNS = 1_000
PHOTO_PIXELS = 65_000_000
ROUNDS = 500
PRIZES = 1_000
SCORE = 99_999
BEST_OF = 15
"""The most games of one match in a play-off."""
BOARDS = 99
"""The most boards of one team match."""
