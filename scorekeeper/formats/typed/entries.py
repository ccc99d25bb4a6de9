"""Reading one typed line as the entry that it means."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Illegal, Remedy, Unreadable
from scorekeeper.formats.files import too_long, whole_number
from scorekeeper.formats.typed.arguments import READERS
from scorekeeper.formats.typed.challenges import hold_by, read_challenge, read_hold
from scorekeeper.formats.typed.keywords import ENTRIES, local, meaning
from scorekeeper.formats.typed.missed_words import read_turn, with_later_plays
from scorekeeper.formats.typed.naming import OutOfTurn, check_turn, split_name
from scorekeeper.formats.typed.overtime import read_overtime
from scorekeeper.formats.typed.placing import Pointing
from scorekeeper.formats.typed.play_parts import checked_score, read_call
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice, WhichPlace
from scorekeeper.formats.typed.replacing import read_replace
from scorekeeper.formats.typed.table_entries import read_leave, read_setup, read_total
from scorekeeper.game import entries
from scorekeeper.game.entries import Entry
from scorekeeper.game.later_plays import keeping_later_words
from scorekeeper.game.record import Game, moves_in_force, newest_not_undone
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState, Turn
from scorekeeper.language import _
from scorekeeper.names import folded, tidy
from scorekeeper.rules.board import SQUARE_NAME
from scorekeeper.words.lexicon import Lexicon

_ABOUT_A_PLAYER = ("leave", "total", "left", "overtime", "adjust", "overdraw")
_OF_THE_PLAYER_TO_MOVE = (None, "play", "pass", "exchange", "rack", "swap")
_REQUESTS = ("rules", "players", "board", "sheet", "tiles", "help", "quit")
_REQUESTS_WITH_TEXT = ("lookup", "photo")
_IN_A_PATH = re.compile(r"[/\\\"']|\.[A-Za-z]{3,4}$")


class Request(Struct, frozen=True):
    """A line that stores no entry: `board`, `help`, `rules NAME` and the like."""

    keyword: str
    argument: str = ""
    player: int | None = None
    """The seat that the line names, if the request is for a photo."""


class Position(Struct, frozen=True):
    """The game that a line is read against."""

    game: Game
    state: GameState
    lexicon: Lexicon | None = None
    pointing: Pointing | None = None


def split_line(line: str) -> tuple[str | None, str]:
    """Return the keyword, if there is one, and the rest without its comment. Raises Unreadable if it is too long.

    Free text runs to the end of the line, so it has no comment.
    """
    if len(line) > limits.LINE_LENGTH:
        raise too_long()
    text = _without_comment(line)
    first, _space, rest = text.partition(" ")
    keyword = meaning(first.removesuffix(":"))
    if keyword not in ENTRIES:
        return None, text
    if keyword == "photo" and not first.endswith(":") and _goes_on_as_a_play(rest):
        return None, text
    if keyword in ("hold", "overdraw") and not first.endswith(":") and _is_a_score(keyword, rest):
        return None, text
    if _may_end_in_free_text(keyword, rest):
        return keyword, tidy(line).removeprefix(first).lstrip()
    return keyword, rest


def play_in(line: str, players: Sequence[str]) -> tuple[int | None, str]:
    """Return the seat that a line names, and its words and score, which are empty for any other entry.

    Raises Unreadable.
    """
    player, text = split_name(line, players)
    keyword, rest = split_line(text)
    return player, rest if keyword in (None, "play") else ""


def _without_comment(text: str) -> str:
    return tidy(text.partition("#")[0])


def _may_end_in_free_text(keyword: str, rest: str) -> bool:
    """Return whether an entry may end in free text. A correction does, because it holds another line."""
    if keyword == "end":
        return meaning(rest.partition(" ")[0]) == "anyway"
    return keyword in ("note", "adjust", "fix", "insert", "photo")


def _goes_on_as_a_play(rest: str) -> bool:
    """Return whether a square or a score follows, as in `FOTO 12` or `фото кот 18`.

    The name of a file does not look like that.
    """
    parts = rest.replace(",", " ").split()
    has_a_number = any(whole_number(part) is not None or SQUARE_NAME.fullmatch(part) for part in parts)
    return has_a_number and not _IN_A_PATH.search(rest)


def _is_a_score(keyword: str, rest: str) -> bool:
    """Return whether only a play's score follows, as in `HOLD 16`. In `overdraw 2`, the name is missing."""
    return (whole_number(rest) or 0) > (limits.RACK if keyword == "overdraw" else 0)


def _file_in(line: str, argument: str) -> str:
    """Return the end of the line that was tidied into the argument.

    A file's name must keep its spaces and its letters.
    """
    starts = [found.start() for found in re.finditer(r"\S+", line)]
    count = len(argument.split())
    return line[starts[-count] :].rstrip() if 0 < count <= len(starts) else argument


def read_line(line: str, position: Position) -> Entry | Request | None:
    """Read a line. Return None for an empty line or a comment. The replay decides whether the entry is legal.

    Raises Unreadable, Ambiguous if the line can mean several things, and Illegal if it can mean nothing in this game.
    Raises OutOfTurn if it names a player whose turn it is not.
    """
    if len(line) > limits.LINE_LENGTH:
        raise too_long()
    player, text = split_name(line, position.state.players)
    read = _read_unnamed(line, position) if player is None else _read_named(player, text, position)
    if isinstance(read, Request) and read.keyword == "photo":
        return Request("photo", _file_in(line, read.argument), player)
    return read


def _read_named(player: int, text: str, position: Position) -> Entry | Request | None:
    state, name = position.state, position.state.players[player]
    keyword, rest = split_line(text)
    if keyword is None and not rest:
        raise Unreadable(_("This entry cannot be read."), Remedy("show-usage"))
    try:
        entry = _read_about(name, text, position)
    except Ambiguous as question:
        if keyword in _OF_THE_PLAYER_TO_MOVE:
            check_turn(state, player, f"{name}: {text}")
        raise question.after(f"{name}:") from None
    if isinstance(entry, entries.TakesATurn | entries.Rack | entries.Swap):
        check_turn(state, player, f"{name}: {text}")
    if isinstance(entry, entries.TakesATurn | entries.Rack) and state.starter_open:
        return replace(entry, starts=player)
    if isinstance(entry, entries.Hold) and entry.player is None:
        return hold_by(player, state)
    if isinstance(entry, entries.Challenge) and entry.player is None:
        return replace(entry, player=player)
    return entry


def _read_about(name: str, text: str, position: Position) -> Entry | Request | None:
    """Read an entry that follows a player's name.

    An entry that takes a name need not repeat it, as in `Anna: leave`.
    """
    keyword, rest = split_line(text)
    try:
        return _read_unnamed(text, position)
    except Unreadable:
        if keyword not in _ABOUT_A_PLAYER:
            raise
    return _read_unnamed(f"{keyword}: {name} {rest}", position)


def _read_unnamed(line: str, position: Position) -> Entry | Request | None:
    keyword, rest = split_line(line)
    if keyword is None:
        return read_turn(rest, position.state, position.lexicon, position.pointing) if rest else None
    if _could_follow_a_word(keyword, _without_comment(rest), position.state):
        _refuse_if_also_a_word(tidy(line).split()[0], rest, position.state)
    if keyword in _REQUESTS or (keyword in _REQUESTS_WITH_TEXT and rest):
        return Request(keyword, rest)
    entry = _entry(keyword, rest, position)
    if entry is None:
        raise Unreadable(_("This entry cannot be read."), Remedy("show-usage", words=(keyword,)))
    return entry


def _entry(keyword: str, rest: str, position: Position) -> Entry | None:
    """Read the entry of a keyword. Return None if the rest is not written as this keyword needs it."""
    match keyword:
        case "play":
            return _play(rest, position) if rest else None
        case "challenge":
            return read_challenge(rest, position.state, position.lexicon)
        case "hold":
            return read_hold(rest, position.state)
        case "overtime":
            return read_overtime(rest, position.state)
        case "setup":
            return read_setup(rest, position.state)
        case "total":
            return read_total(rest, position.state)
        case "leave":
            return read_leave(rest, position.state)
        case "lookup":
            return None
        case "photo":
            raise Unreadable(_("This entry cannot be read."), Remedy("write-play"))
        case "undo":
            return _undo(rest, position.game)
        case "replace":
            return read_replace(rest, position.game, position.state, position.lexicon)
        case "delete":
            return _delete(rest, position.state)
        case "fix" | "insert":
            return _fix_or_insert(keyword, rest, position)
    return READERS[keyword](rest, position.state)


def _play(text: str, position: Position) -> Entry:
    """Read what follows `play`.

    The keyword says that the words are meant as typed, so each choice of a place keeps it.
    """
    try:
        return read_turn(text, position.state, position.lexicon, position.pointing)
    except WhichPlace as question:
        raise question.after(local("play")) from None


def _could_follow_a_word(keyword: str, rest: str, state: GameState) -> bool:
    """Return whether the rest is a play's square or score, as in `end 8H` or `exchange 24`."""
    first, _space, after = rest.partition(" ")
    if keyword in ("total", "leave", "hold", "overdraw") and folded(first) in map(folded, state.players):
        return False
    if not SQUARE_NAME.fullmatch(first):
        largest_own_number = {"exchange": state.rules.rack, "overdraw": limits.RACK, "delete": len(state.turns)}
        return (whole_number(rest) or 0) > largest_own_number.get(keyword, 0)
    if after:
        return whole_number(after) is not None
    return keyword != "swap"


def _refuse_if_also_a_word(typed: str, rest: str, state: GameState) -> None:
    try:
        state.rules.alphabet.word(typed, small_is_blank=False)
    except Unreadable:
        return
    # A colon cannot be in a word, so it makes the line an entry.
    choices = [
        LineChoice(f"{local('play')} {typed.upper()} {rest}", _("the word")),
        LineChoice(f"{typed}: {rest}", _("the entry")),
    ]
    raise Ambiguous(_("Is {word} an entry, or a word that was played?", word=typed.upper()), choices)


def _undo(rest: str, game: Game) -> Entry | None:
    newest = next(newest_not_undone(game.log), None)
    if newest is None:
        raise Illegal(_("There is nothing to undo."))
    return None if rest else entries.Undo(newest)


def _delete(rest: str, state: GameState) -> Entry | None:
    number = whole_number(rest)
    return None if number is None else entries.Delete(_turn_to_correct(number, state).index)


def _fix_or_insert(keyword: str, rest: str, position: Position) -> Entry | None:
    first, _space, line = rest.partition(" ")
    number = whole_number(first)
    inner_keyword, inner_rest = split_line(split_name(line, position.state.players)[1])
    if number is None or inner_keyword in ("fix", "insert", "replace"):
        return None
    turn = _turn_to_correct(number, position.state)
    old = dict(moves_in_force(position.game.log))[turn.index]
    score = whole_number(inner_rest) if inner_keyword is None else None
    if keyword == "fix" and score is not None and (rescored := _with_score(old, score)):
        return with_later_plays(entries.Fix(turn.index, rescored), position.game, position.lexicon)
    before = replay(position.game, before=turn.index)
    if keyword == "fix":
        line = _with_written_score(line, turn, before)
    try:
        entry = read_line(line, replace(position, state=before))
    except Ambiguous as question:
        raise question.after(f"{local(keyword)} {number}") from None
    except OutOfTurn as question:
        message = _("Turn {turn} is that of {due}, not of {name}.")
        raise Illegal(message.format(turn=number, due=question.skipped[0], name=question.name)) from None
    if not isinstance(entry, entries.TurnEntry):
        return None
    if isinstance(old, entries.TakesATurn) and isinstance(entry, entries.TakesATurn) and entry.starts is None:
        entry = replace(entry, starts=old.starts)
    if keyword == "insert":
        return keeping_later_words(entries.Insert(turn.index, entry), position.game, position.state)
    took_a_turn = turn.kind in ("play", "pass", "exchange")
    still_does = took_a_turn and isinstance(entry, entries.TakesATurn) and not before.starter_open
    if still_does and turn.player != before.to_move:
        # A log names its players, and need not have them in turn.
        entry = replace(entry, player=turn.player)
    if isinstance(entry, entries.Play):
        entry = _in_place_of(turn, old, entry)
    fix = keeping_later_words(entries.Fix(turn.index, entry), position.game, position.state)
    return with_later_plays(fix, position.game, position.lexicon)


def _with_written_score(line: str, turn: Turn, before: GameState) -> str:
    """Add the turn's announced score to a line that fills in or only moves its words.

    The score also helps to place them.
    """
    _player, text = play_in(line, before.players)
    if turn.announced is None or not text or whole_number(text) is not None:
        return line
    called, announced = read_call(text, before.rules)
    made = {folded(word.text) for word in turn.words}
    is_the_same_play = turn.as_written or all(folded(part.spelling).replace("?", "") in made for part in called)
    return f"{_without_comment(line)} {turn.announced}" if is_the_same_play and announced is None else line


def _with_score(old: entries.Move, score: int) -> entries.TurnEntry | None:
    """Return the entry with another announced score.

    Return None for a typed turn without a play: its word was missed after all.
    """
    if isinstance(old, entries.Total):
        return replace(old, points=checked_score(score), at=None)
    if isinstance(old, entries.Play | entries.Unplaced):
        return replace(old, announced=checked_score(score), at=None)
    if not isinstance(old, entries.TurnEntry) or (isinstance(old, entries.TakesATurn) and old.typed):
        return None
    return replace(old, announced=score, at=None) if abs(score) <= limits.SCORE else None


def _in_place_of(turn: Turn, old: entries.Move, play: entries.Play) -> entries.Play:
    """Return the play that replaces a turn.

    It notes if the word was missing, because later plays may have been typed through it.
    """
    was_missing = turn.as_written or (isinstance(old, entries.Play) and old.filled_in)
    return replace(play, filled_in=was_missing)


def _turn_to_correct(number: int, state: GameState) -> Turn:
    """Return the turn of this number, or raise Illegal.

    If an entry wrote several turns, only the first can be corrected.
    """
    if not 0 < number <= len(state.turns):
        raise Illegal(_("There is no turn {turn}.", turn=number), Remedy("show-sheet"))
    turn = state.turns[number - 1]
    if isinstance(turn.entry, entries.End):
        message = _("Turn {turn} comes from the leftovers. They can be entered again once the game is open.")
        raise Illegal(message.format(turn=number), Remedy("reopen-game"))
    cause = next(other for other in state.turns if other.index == turn.index)
    if cause is not turn:
        raise Illegal(_("Turn {turn} follows from turn {cause}. Correct that one.", turn=number, cause=cause.number))
    return turn
