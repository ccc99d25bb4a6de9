"""The score sheet in words, the same in the terminal, the workbook and the page."""

from collections.abc import Sequence

from scorekeeper.game.entries import Adjust, Challenge, Exchange, Overtime, Unplaced
from scorekeeper.game.locating import words_called
from scorekeeper.game.scoring import ScoredWord, bonus_for
from scorekeeper.game.state import GameState, Reason, Turn, leaders
from scorekeeper.language import N_, _
from scorekeeper.rules.alphabet import BLANK, written
from scorekeeper.rules.ruleset import RuleSet

KINDS = {
    "play": N_("play"),
    "pass": N_("pass"),
    "exchange": N_("exchange"),
    "challenge": N_("failed challenge"),
    "withdrawn": N_("challenged off"),
    "lost-turn": N_("lost turn"),
    "overtime": N_("overtime"),
    "adjustment": N_("adjustment"),
    "time-loss": N_("loss on time"),
    "leftovers": N_("leftovers"),
    "went-out": N_("went out"),
    "carried": N_("total so far"),
    "leave": N_("left the game"),
}
_REASONS = {
    "went-out": N_("a player went out"),
    "stalled": N_("play stalled"),
    "time": N_("a player ran out of time"),
    "left": N_("everybody else left"),
    "idle": N_("no tile was laid in the last round"),
    "agreed": N_("ended by agreement"),
    "anyway": N_("ended early"),
    "signed": N_("signed result"),
}


def word_written(word: ScoredWord) -> str:
    """Return a word as players write it, with its blanks in small letters."""
    text = "".join(word.tiles)
    return "".join(map(written, word.tiles)) if BLANK in text else text


def square_of(rules: RuleSet, turn: Turn) -> str | None:
    """Return the square of a play's main word, or None for a turn without words."""
    if not turn.words:
        return None
    main = turn.words[0].squares
    return rules.board.name(main.start, main.step)


def detail(turn: Turn) -> str:
    """Return the words of a play, the tiles of an exchange, the reason for an adjustment, and so on."""
    entry = turn.entry
    if turn.words:
        return ", ".join(map(word_written, turn.words))
    if turn.tiles:
        return "".join(turn.tiles)
    if turn.as_written and isinstance(entry, Unplaced) and entry.typed and not entry.words:
        return _("(word missing)")
    if isinstance(entry, Challenge | Unplaced):
        return ", ".join(entry.words)
    if isinstance(entry, Exchange) and turn.kind == "exchange":
        return str(entry.count or "")
    if isinstance(entry, Overtime) and turn.kind == "overtime":
        return clock_reading(entry.seconds)
    return entry.reason if isinstance(entry, Adjust) else ""


def clock_reading(seconds: int) -> str:
    """Return a time as minutes and seconds, as in `1:01`."""
    return f"{seconds // 60}:{seconds % 60:02}"


def described(rules: RuleSet, turn: Turn) -> str:
    """Return a turn in a few words, as in `8G CAT` or `exchange QV`."""
    return f"{square_of(rules, turn) or _(KINDS[turn.kind])} {detail(turn)}".rstrip()


def words_on_squares(rules: RuleSet, turn: Turn) -> list[str]:
    """Return each word that a play laid, after its square, as in `8G CAT`. Cross-words are left out."""
    return [
        f"{rules.board.name(word.squares.start, word.step)} {''.join(map(written, word.tiles))}"
        for word in words_called(turn)
    ]


def what_differs(rules: RuleSet, old: Turn, new: Turn) -> tuple[str, str]:
    """Return the words of a play that another placing changes, as they were and as they would be."""
    before, after = words_on_squares(rules, old), words_on_squares(rules, new)
    gone, come = [word for word in before if word not in after], [word for word in after if word not in before]
    return (", ".join(gone), ", ".join(come)) if gone and come else (", ".join(before), ", ".join(after))


def working(rules: RuleSet, turn: Turn) -> list[str]:
    """Return how a play's score came about: a sum for each word, then the bonus."""
    sums = [_word_sum(rules, word) for word in turn.words]
    if bonus := bonus_for(rules, len(turn.laid)):
        sums.append(_("bonus {points}", points=bonus))
    return sums


def _word_sum(rules: RuleSet, word: ScoredWord) -> str:
    terms, times = [], ""
    for square, tile in zip(word.squares, word.tiles):
        letter_times, word_times = rules.board.premiums[square] if square in word.premiums else (1, 1)
        terms.append(str(rules.values[tile]) + (f"×{letter_times}" if letter_times > 1 else ""))
        times += f"×{word_times}" if word_times > 1 else ""
    added = f"({'+'.join(terms)}){times}" if times else "+".join(terms)
    return f"{word_written(word)} {added} = {word.points}"


def scoreline(players: Sequence[str], scores: Sequence[object]) -> str:
    """Return names and scores, as in `Anna 410, Ben 385`. An unknown score is a dash."""
    return ", ".join(f"{name} {'-' if score is None else score}" for name, score in zip(players, scores))


def outcome(state: GameState) -> str:
    """Return a sentence that says who won, and why the game ended."""
    return outcome_of(state.players, state.official, state.departed, state.ended)


def outcome_of(players: Sequence[str], official: Sequence[int], departed: Sequence[int], ended: Reason | None) -> str:
    """Return the same sentence as `outcome`, for a game whose state is not loaded."""
    if ended is None:
        return _("Not finished.")
    names, reason = [players[seat] for seat in leaders(official, departed)], _(_REASONS[ended])
    if len(names) > 1:
        return _("A tie between {names} ({reason}).", names=", ".join(names), reason=reason)
    return _("{name} wins ({reason}).", name=names[0], reason=reason)
