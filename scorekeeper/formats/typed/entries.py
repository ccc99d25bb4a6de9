"""From one typed line to the entry that it means."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.formats.files import too_long, whole_number
from scorekeeper.formats.typed.keywords import ENTRIES, local, meaning
from scorekeeper.formats.typed.plays import read_play
from scorekeeper.formats.typed.questions import Ambiguous, Choice
from scorekeeper.game import entries
from scorekeeper.game.challenges import open_to_challenge
from scorekeeper.game.entries import Entry
from scorekeeper.game.record import Game, not_undone
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState, Turn
from scorekeeper.language import N_, _
from scorekeeper.names import find_name, folded, tidy
from scorekeeper.rules.alphabet import BLANK, word_of
from scorekeeper.rules.board import SQUARE_NAME
from scorekeeper.words.lexicon import Lexicon

USAGE = {
    "play": N_("play END 12"),
    "pass": N_("pass"),
    "exchange": N_("exchange TILES, or exchange 2"),
    "challenge": N_("challenge [WORD...] [valid|invalid] [by NAME]"),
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
    "end": N_("end, or end anyway REASON"),
}


class Request(Struct, frozen=True):
    """A line that stores no entry: `board`, `help`, `rules NAME` and the like."""

    keyword: str
    argument: str = ""


class Position(Struct, frozen=True):
    """What a line is read against."""

    game: Game
    state: GameState
    lexicon: Lexicon | None = None


def split_line(line: str) -> tuple[str | None, str]:
    """The keyword, if there is one, and the rest without its comment."""
    if len(line) > limits.LINE_LENGTH:
        raise too_long()
    text = tidy(line.partition("#")[0])
    first, _space, rest = text.partition(" ")
    keyword = meaning(first.removesuffix(":"))
    return (keyword, rest) if keyword in ENTRIES else (None, text)


def read_line(line: str, position: Position) -> Entry | Request | None:
    """None for an empty line or a comment. Whether the entry is legal is for the replay to say."""
    keyword, rest = split_line(line)
    if keyword is None:
        return read_play(rest, position.state, position.lexicon) if rest else None
    _refuse_if_also_a_word(tidy(line).split()[0], keyword, rest, position.state)
    if keyword not in _READERS:
        return Request(keyword, rest)
    entry = _READERS[keyword](rest, position)
    if entry is None:
        raise Unreadable(_("Write it like this: {usage}", usage=_(USAGE[keyword])))
    return entry


def _refuse_if_also_a_word(typed: str, keyword: str, rest: str, state: GameState) -> None:
    first, _space, after = rest.partition(" ")
    most = {"exchange": state.rules.rack, "delete": len(state.turns)}.get(keyword, 0)
    if SQUARE_NAME.fullmatch(first):
        like_a_play = whole_number(after) is not None or not (after or keyword == "swap")
    else:
        like_a_play = (whole_number(rest) or 0) > most
    if not like_a_play:
        return
    try:
        state.rules.alphabet.word(typed, small_is_blank=False)
    except Unreadable:
        return
    # A colon cannot be in a word, so it makes the line an entry.
    choices = [
        Choice(f"{local('play')} {typed.upper()} {rest}", _("the word")),
        Choice(f"{typed}: {rest}", _("the entry")),
    ]
    raise Ambiguous(_("Is {word} an entry, or a word that was played?", word=typed.upper()), choices)


def _word(text: str, state: GameState) -> str:
    return word_of(state.rules.alphabet.word(text, small_is_blank=False))


def _loose_tiles(text: str, state: GameState) -> entries.Tiles:
    return tuple(tile for part in re.split("[ ,]", text) for tile in state.rules.alphabet.rack(part))


def _exchange(rest: str, position: Position) -> Entry | None:
    if (count := whole_number(rest)) is not None:
        return entries.Exchange(count) if count > 0 else None
    tiles = _loose_tiles(rest, position.state)
    return entries.Exchange(len(tiles), tiles) if tiles else None


def _challenge(rest: str, position: Position) -> Entry:
    state, tokens = position.state, rest.replace(",", " ").split()
    made = [word.text for word in open_to_challenge(state).turn.words]
    words: list[str] = []
    valid = challenger = None
    while tokens:
        token = tokens.pop(0)
        # VALID and BY are words as well, and the last play may have made them.
        keyword = None if token.upper() in made and token.upper() not in words else meaning(token)
        if keyword in ("valid", "invalid"):
            valid = keyword == "valid"
        elif keyword == "by":
            name = [token for token in tokens if meaning(token) not in ("valid", "invalid")]
            challenger, tokens = find_name(" ".join(name), state.players), [t for t in tokens if t not in name]
        else:
            words.append(_word(token, state))
    named = tuple(dict.fromkeys(words) or made)
    if valid is not None:
        return entries.Challenge(named, valid, player=challenger)
    if position.lexicon is None:
        start = " ".join([local("challenge"), *dict.fromkeys(named)])
        by = "" if challenger is None else f" {local('by')} {state.players[challenger]}"
        choices = [Choice(f"{start} {local(verdict)}{by}") for verdict in ("valid", "invalid")]
        raise Ambiguous(_("This game has no word list, so the verdict is yours."), choices)
    valid = all(word in position.lexicon or word in state.allowed for word in named)
    return entries.Challenge(named, valid, position.lexicon.name, player=challenger)


def _left(rest: str, position: Position) -> Entry | None:
    """The name is as many words as still fit a player. Tiles may have spaces between them."""
    words, players = rest.split(), position.state.players
    for count in range(len(words) - 1, 0, -1):
        name, tiles = " ".join(words[:count]), " ".join(words[count:])
        if count == 1 or any(set(folded(name).split()) <= set(folded(player).split()) for player in players):
            return entries.Left(find_name(name, players), () if tiles in "-–—" else _loose_tiles(tiles, position.state))
    return None


def _overtime(rest: str, position: Position) -> Entry | None:
    found = re.fullmatch(r"(.+) -?([0-9]{1,3}):([0-5][0-9])", rest)
    if not found:
        return None
    return entries.Overtime(int(found[2]) * 60 + int(found[3]), player=find_name(found[1], position.state.players))


def _adjust(rest: str, position: Position) -> Entry | None:
    # A number with a sign comes first, because a name may end in a number.
    rest = rest.replace("−", "-")
    found = re.fullmatch(r"(.+?) ([+-][0-9]{1,5})( .+)?", rest) or re.fullmatch(r"(.+?) ([0-9]{1,5})( .+)?", rest)
    if not found:
        return None
    return entries.Adjust(int(found[2]), (found[3] or "").strip(), player=find_name(found[1], position.state.players))


def _value(rest: str, position: Position) -> Entry | None:
    found = re.fullmatch(r"([^ =]+)[ =]+([0-9]{1,3})", rest)
    tiles = _loose_tiles(found[1], position.state) if found else ()
    return entries.Value(tiles[0], int(found[2])) if found and len(tiles) == 1 and tiles[0] != BLANK else None


def _end(rest: str, position: Position) -> Entry | None:
    first, _space, reason = rest.partition(" ")
    if meaning(first) == "anyway" and reason:
        return entries.End(reason)
    return None if rest else entries.End()


def _undo(rest: str, position: Position) -> Entry | None:
    if not (indexes := not_undone(position.game.log)):
        raise Illegal(_("There is nothing to undo."))
    return None if rest else entries.Undo(indexes[-1])


def _turn(number: int, state: GameState) -> Turn:
    if not 0 < number <= len(state.turns):
        raise Illegal(_("There is no turn {turn}. To see the turns, type: sheet", turn=number))
    turn = state.turns[number - 1]
    if isinstance(turn.entry, entries.End):
        raise Illegal(_("Turn {turn} comes from the leftovers. Undo the end, and enter them again.", turn=number))
    if (cause := next(other for other in state.turns if other.index == turn.index)) is not turn:
        raise Illegal(_("Turn {turn} follows from turn {cause}. Correct that one.", turn=number, cause=cause.number))
    return turn


def _delete(rest: str, position: Position) -> Entry | None:
    number = whole_number(rest)
    return None if number is None else entries.Delete(_turn(number, position.state).index)


def _correction(keyword: str, rest: str, position: Position) -> Entry | None:
    first, _space, line = rest.partition(" ")
    number = whole_number(first)
    if number is None or split_line(line)[0] in ("fix", "insert"):
        return None
    turn = _turn(number, position.state)
    before = replay(position.game, before=turn.index)
    try:
        entry = read_line(line, Position(position.game, before, position.lexicon))
    except Ambiguous as question:
        raise question.after(f"{local(keyword)} {number}") from None
    if not isinstance(entry, entries.TurnEntry):
        return None
    if keyword == "insert":
        return entries.Insert(turn.index, entry)
    if isinstance(entry, entries.Play | entries.Pass | entries.Exchange) and turn.kind in ("play", "pass", "exchange"):
        # A log names its players, and need not have them in turn.
        entry = entry if turn.player == before.to_move else replace(entry, player=turn.player)
    return entries.Fix(turn.index, entry)


_READERS: dict[str, Callable[[str, Position], Entry | None]] = {
    "play": lambda rest, position: read_play(rest, position.state, position.lexicon) if rest else None,
    "pass": lambda rest, position: entries.Pass() if rest in ("", "0") else None,
    "exchange": _exchange,
    "challenge": _challenge,
    "rack": lambda rest, position: entries.Rack(_loose_tiles(rest, position.state)) if rest else None,
    "left": _left,
    "overtime": _overtime,
    "adjust": _adjust,
    "value": _value,
    "swap": lambda rest, position: entries.Swap(position.state.rules.board.read(rest)[0]) if rest else None,
    "allow": lambda rest, position: entries.Allow(_word(rest, position.state)) if len(rest.split()) == 1 else None,
    "note": lambda rest, position: entries.Note(rest) if rest else None,
    "undo": _undo,
    "fix": lambda rest, position: _correction("fix", rest, position),
    "insert": lambda rest, position: _correction("insert", rest, position),
    "delete": _delete,
    "end": _end,
}
