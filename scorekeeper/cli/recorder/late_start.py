"""Joining a game from a photo: the recorder confirms or corrects the position. It can be left with Ctrl-C."""

from msgspec.structs import replace

from scorekeeper.cli import drawing
from scorekeeper.cli.keyboard import ask, yes_or_no
from scorekeeper.cli.recorder.photos import ask_blank
from scorekeeper.cli.terminal import warn
from scorekeeper.club.checking.scan import Scanned
from scorekeeper.club.recording.recording import check_position
from scorekeeper.errors import Illegal, ScorekeeperError, Unreadable
from scorekeeper.formats.typed.loose_tiles import read_one_square
from scorekeeper.game.placement import Squares
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK


def confirmed_position(scanned: Scanned) -> Squares:
    """Return the tiles, once the recorder has agreed to all of them. Raises ScorekeeperError if they do not."""
    while scanned.doubtful:
        scanned = _with_square_settled(scanned, min(scanned.doubtful))
    while True:
        scanned = _with_blanks_named(scanned)
        _draw(scanned)
        if (corrected := _corrected(scanned)) is None:
            return scanned.tiles
        scanned = corrected


def _draw(scanned: Scanned, asked: int | None = None) -> None:
    console = drawing.console()
    console.clear()
    console.print(*drawing.scan_lines(scanned.rules, scanned.tiles, scanned.doubtful, asked), sep="\n")


def _with_tile(scanned: Scanned, square: int, tile: str | None) -> Scanned:
    tiles = {at: other for at, other in scanned.tiles.items() if at != square}
    return replace(scanned, tiles=tiles | {square: tile} if tile else tiles, doubtful=scanned.doubtful - {square})


def _with_square_settled(scanned: Scanned, square: int) -> Scanned:
    _draw(scanned, square)
    seen = scanned.tiles.get(square)
    question = _("What lies on {square}? A letter, ? for a blank, - for nothing. Enter keeps {tile}:")
    while reply := ask(question.format(square=scanned.rules.board.name(square), tile=seen or "-")):
        try:
            return _with_tile(scanned, square, read_one_square(reply, scanned.rules.alphabet))
        except Unreadable as error:
            warn(str(error))
    return _with_tile(scanned, square, seen)


def _with_blanks_named(scanned: Scanned) -> Scanned:
    for square in [square for square, tile in sorted(scanned.tiles.items()) if tile == BLANK]:
        _draw(scanned, square)
        letter = None
        while letter is None:
            letter = ask_blank(scanned.rules, square, scanned.letters_for(square))
        scanned = _with_tile(scanned, square, letter + BLANK)
    return scanned


def _corrected(scanned: Scanned) -> Scanned | None:
    """Ask whether the position is right.

    Return it with one correction, or None if it is right. Enter alone is no answer, because it may be left over from
    the questions before.
    """
    rules = scanned.rules
    example = f"{rules.board.name(rules.board.centre)} {next(iter(rules.tiles))}"
    question = _("Is this the position? Type yes or no, or correct a square, as in {example}:", example=example)
    while True:
        reply = ask(question)
        agreed = yes_or_no(reply)
        if agreed is False:
            raise ScorekeeperError(_("Nothing was stored."))
        name, _space, tile = reply.partition(" ")
        try:
            if agreed:
                check_position(rules, scanned.tiles)
                return None
            if tile:
                return _with_tile(scanned, rules.board.read(name)[0], read_one_square(tile, rules.alphabet))
        except (Illegal, Unreadable) as error:
            warn(str(error))
