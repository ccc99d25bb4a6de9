"""How each entry is written at the recorder's prompt."""

from scorekeeper.language import N_

USAGE = {
    "play": N_("play END 12"),
    "pass": N_("pass"),
    "exchange": N_("exchange TILES, or exchange 2"),
    "challenge": N_("challenge [WORD...] [valid|invalid] [by NAME]"),
    "hold": N_("hold"),
    "overdraw": N_("overdraw NAME 2"),
    "rack": N_("rack TILES"),
    "left": N_("left NAME TILES"),
    "overtime": N_("overtime NAME 1:01"),
    "adjust": N_("adjust NAME -10 REASON"),
    "value": N_("value LETTER 2"),
    "swap": N_("swap SQUARE"),
    "allow": N_("allow WORD"),
    "note": N_("note TEXT"),
    "undo": N_("undo"),
    "fix": N_("fix 3 ENTRY"),
    "insert": N_("insert 3 ENTRY"),
    "delete": N_("delete 3"),
    "replace": N_("replace from 3"),
    "setup": N_("setup SQUARE WORD, ..."),
    "total": N_("total NAME 123"),
    "leave": N_("leave NAME"),
    "lookup": N_("lookup WORD"),
    "photo": N_("photo FILE"),
    "end": N_("end, or end anyway REASON"),
}
