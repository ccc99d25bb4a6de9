"""What the recorder is told after an entry, and in reply to `tiles` and `help`."""

from collections.abc import Iterator

from scorekeeper.cli.reporting import totals_line
from scorekeeper.club.answers import Answer
from scorekeeper.club.recording import Recording
from scorekeeper.formats.typed.entries import USAGE
from scorekeeper.formats.typed.keywords import local
from scorekeeper.game import entries
from scorekeeper.game.history import entry_text
from scorekeeper.game.state import GameState, Turn
from scorekeeper.game.wording import described, outcome, square_of, working
from scorekeeper.language import N_, _
from scorekeeper.rules.alphabet import word_of
from scorekeeper.rules.board import ACROSS, DOWN

WARNING = "! "
_MEANS = {
    "pass": N_("a turn without a play"),
    "exchange": N_("tiles put back"),
    "challenge": N_("challenge the last play"),
    "allow": N_("accept a word that the list lacks"),
    "rack": N_("the rack of the player to move"),
    "left": N_("leftover tiles, - for none"),
    "overtime": N_("how far the clock ran over"),
    "adjust": N_("points given or taken by the director"),
    "value": N_("what is printed on a tile"),
    "swap": N_("take a blank off the board"),
    "note": N_("a remark on the last turn"),
    "undo": N_("take back the last entry"),
    "fix": N_("replace turn 3"),
    "insert": N_("add a missed turn before turn 3"),
    "delete": N_("remove turn 3"),
    "end": N_("finish the game"),
    "play": N_("a word that is also an entry"),
}


def greeting(recording: Recording) -> Iterator[str]:
    """Where the game is stored, and what it is played with."""
    rules = recording.game.rules
    yield _("Game {number} is stored in {file}", number=recording.number, file=recording.db.path)
    yield f"{rules.name}: {_(rules.title)}" if rules.title else rules.name
    for notice in recording.notices:
        yield (WARNING if notice.kind == "word-list" else "") + notice.message


def answer_lines(answer: Answer) -> Iterator[str]:
    """For the entry that was just stored."""
    entry, before, state = answer.entry, answer.before, answer.after
    if isinstance(entry, entries.Challenge):
        verdict = _("The play is valid ({lexicon}).") if entry.valid else _("The play is not valid ({lexicon}).")
        yield verdict.format(lexicon=entry.lexicon or _("the recorder's verdict"))
    if isinstance(entry, entries.OnSheet | entries.End):
        yield from (_turn_line(state, turn) for turn in answer.turns)
    else:
        yield entry_text(answer.game, len(answer.game.log) - 1)
    if again := answer.scored_again:
        changes = ", ".join(f"{turn.number}: {old} → {turn.computed}" for old, turn in again)
        yield _("Scored again: {turns}", turns=changes)
    yield from (WARNING + notice.message for notice in answer.notices)
    if state.finished and not before.finished:
        yield outcome(state) + " " + (totals_line(state) if state.announced[0] is not None else "")
    elif state.stopped and not before.stopped:
        still = " " + _("Until then the last play can be challenged.") if state.last_play else ""
        yield _("Play has stopped, and `end` finishes the game.") + still


def _turn_line(state: GameState, turn: Turn) -> str:
    start = f"{turn.number}. {state.players[turn.player]}"
    if turn.words:
        return f"{start} {turn.computed:+}, {square_of(state.rules, turn)} {'; '.join(working(state.rules, turn))}"
    return f"{start} {turn.computed:+}, {described(state.rules, turn)}"


def unseen_tiles(state: GameState) -> Iterator[str]:
    """What is in the bag and on the other racks, or where the counts are not known what is on the board."""
    unseen = state.bag + sum(state.rack_sizes) - len(state.rack or ())
    yield _("Unseen tiles: {unseen}, of which in the bag: {bag}.", unseen=unseen, bag=state.bag)
    if state.rules.counts_known:
        yield "  ".join(f"{tile}×{count}" for tile, count in state.unseen.items())
    else:
        laid = [word_of(tile) for tile in state.board.values()]
        counts = "  ".join(f"{letter}×{laid.count(letter)}" for letter in state.rules.tiles if letter in laid)
        yield _("The letter counts of this set are not known. On the board: {tiles}", tiles=counts or "-")


def entry_help(state: GameState) -> Iterator[str]:
    """A line for each entry that these rules have."""
    rules, word = state.rules, _("WORD")
    across, down = (rules.board.name(rules.board.centre, step) for step in (ACROSS, DOWN))
    rows = [
        (f"{across} {word} 24", _("across; {down} is down; the score is optional", down=down)),
        (f"{word} 24", _("the square is found for you")),
    ]
    if rules.plays.several_words:
        rows.append((f"{across} {word}, {down} {word}", _("several words in one turn")))
    if rules.blanks:
        rows.append((f"{across} {word[:2]}?{word[2:]}", _("? after a letter marks a blank")))
    unused = {"swap": not rules.plays.swap_blanks, "overtime": not rules.clock.points_per_minute}
    rows += [(_(USAGE[keyword]), _(means)) for keyword, means in _MEANS.items() if not unused.get(keyword)]
    rows.append((", ".join(map(local, ("board", "sheet", "tiles", "quit"))), _("these store nothing")))
    yield from (f"{usage:<30}  {means}" for usage, means in rows)
