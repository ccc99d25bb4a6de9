"""A photo at the prompt: its play is put in the next line, where Enter confirms it and anything can be corrected."""

from collections.abc import Sequence

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input.typeahead import clear_typeahead

from scorekeeper.cli.drawing import doubtful_line
from scorekeeper.cli.hints import with_hint
from scorekeeper.cli.recorder.answers import WARNING
from scorekeeper.cli.recorder.photos import ask_blank, photographed
from scorekeeper.cli.recorder.screen import Screen
from scorekeeper.cli.terminal import at_keyboard
from scorekeeper.club.recording.photo_turns import line_for, tiles_of
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.typed.entries import Request
from scorekeeper.game.placement import Squares
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, on_rack, word_of


def offer_photo(screen: Screen, request: Request) -> list[str]:
    """Return the lines to offer, the likeliest first. Raises ScorekeeperError if the photo cannot be read."""
    recording = screen.recording
    seen = photographed(recording, request.argument)
    _drop_keys_typed_meanwhile()
    messages = [
        (WARNING if notice.kind in ("conflict", "finding") else "") + with_hint(notice.message, notice.remedy)
        for notice in seen.notices
    ]
    messages += doubtful_line(recording.state.rules, seen.doubtful)
    screen.tell(messages, seen.doubtful)
    if not seen.lines:
        return []
    plays = _with_blanks_asked(screen, [tiles_of(recording, line) for line in seen.lines])
    lines = list(dict.fromkeys(line_for(recording, tiles) for tiles in plays))
    if request.player is not None:
        lines = [f"{recording.state.players[request.player]}: {line}" for line in lines]
    messages.append(_("From the photo. Enter stores it, and Ctrl-U drops it. You may add the score."))
    if lines[1:]:
        messages.append(_("↓ ↑ show its other readings: {count}.", count=len(lines) - 1))
    screen.tell(messages, seen.doubtful)
    return lines


def _drop_keys_typed_meanwhile() -> None:
    """Drop the keys that were pressed while the photo was read. No Enter may confirm a play that nobody saw."""
    if at_keyboard():
        keyboard = get_app_session().input
        clear_typeahead(keyboard)
        with keyboard.raw_mode():
            while keyboard.read_keys():
                pass
            keyboard.flush_keys()


def _with_blanks_asked(screen: Screen, plays: Sequence[Squares]) -> list[Squares]:
    """Return the same plays, with the recorder's letter for each blank of the first."""
    state = screen.recording.state
    blanks = [square for square, tile in sorted(plays[0].items()) if on_rack(tile) == BLANK]
    shown, named = plays[0] | dict.fromkeys(blanks, BLANK), dict[int, str]()
    for square in blanks:
        alike = [tiles for tiles in plays if _is_read_as(tiles, shown | named)]
        likely = list(dict.fromkeys(word_of(tiles[square]) for tiles in alike))
        screen.print(shown | named)
        # Without a list that may be consulted, one letter is as likely as another.
        has_a_guide = screen.recording.lexicon is not None and not state.rules.words.tournament
        letter = ask_blank(state.rules, square, likely if has_a_guide else [])
        if letter is None:
            raise ScorekeeperError(_("Nothing was stored."))
        named[square] = letter + BLANK
    return [{at: named.get(at, tile) if BLANK in tile else tile for at, tile in tiles.items()} for tiles in plays]


def _is_read_as(tiles: Squares, seen: Squares) -> bool:
    return tiles.keys() == seen.keys() and all(seen[at] in (tile, on_rack(tile)) for at, tile in tiles.items())
