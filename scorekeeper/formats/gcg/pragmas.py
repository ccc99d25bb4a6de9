"""The pragmas of a log that we write: our own, and those that the game was read with."""

from collections.abc import Sequence

from scorekeeper.formats.gcg.notes import BEFORE_PLAY, harmless, in_one_line
from scorekeeper.game.entries import AsWritten
from scorekeeper.game.record import Game
from scorekeeper.game.state import GameState
from scorekeeper.rules.loading import preset, preset_names
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.words.well_known import name_in_logs

OWN_ID = "scorekeeper"

_IN_THE_HEADER = ("id", "title", "description", "lexicon", "game-type", "tile-distribution", "board-layout")
_GAME_TYPES = ("classic", "wordsmog")
_RACKS = ("rack1", "rack2")


def header(game: Game, opening_notes: Sequence[str]) -> list[str]:
    """The lines between the players and the first turn. What strict readers would refuse goes into the description."""
    kept = {key: " ".join(value.split()) for key, value in game.pragmas}
    word_list = game.word_list.name if game.word_list else kept.get("lexicon", "")
    written = {
        "id": _id(game, kept.get("id", "")),
        "title": kept.get("title"),
        "lexicon": name_in_logs(word_list, game.rules.tile_set.removesuffix("-super")),
        "game-type": kept.get("game-type") if kept.get("game-type") in _GAME_TYPES else None,
        "tile-distribution": _tile_distribution(game.rules),
        "board-layout": "SuperCrosswordGame" if game.rules.board.rows == preset("english-super").board.rows else None,
    }
    lines = [f"#{key} {harmless(value)}" for key, value in written.items() if value]

    description = [value for key, value in game.pragmas if key == "description"]
    for key in ("id", "lexicon", "game-type"):
        if kept.get(key) and kept[key].casefold() != (written[key] or "").casefold():
            description.append(f"{key}: {kept[key]}")
    description += [BEFORE_PLAY + note for note in opening_notes if note.strip()]
    if text := in_one_line(description):
        lines.append(f"#description {text}")
    return lines


def unusual_pragmas(game: Game, state: GameState, seats: Sequence[int]) -> list[str]:
    """Give the kept pragmas that MAGPIE does not know. It accepts them only as further lines of a note."""
    lines = []
    for key, value in game.pragmas:
        is_out_of_date = key == "incomplete" and not _stands_as_read(game, state)
        if key not in (*_IN_THE_HEADER, *_RACKS) and not is_out_of_date:
            lines.append(" ".join([f"#{key}", *harmless(value).split()]))
    # It allows one closing rack, and does not know the other for one if a tab follows the key.
    waiting = _closing_racks(game, state, seats)[:-1]
    return lines + [f"#{key}\t{rack}" for key, rack in waiting]


def closing_rack(game: Game, state: GameState, seats: Sequence[int]) -> list[str]:
    """Give the `#rack` line that ends an open game, if the game was read with one."""
    return [f"#{key} {rack}" for key, rack in _closing_racks(game, state, seats)[-1:]]


def _closing_racks(game: Game, state: GameState, seats: Sequence[int]) -> list[tuple[str, str]]:
    """Give each closing rack with its key. The rack of the player to move comes last."""
    if not _stands_as_read(game, state):
        return []
    kept = dict(game.pragmas)
    racks = []
    for seat in (1 - state.to_move, state.to_move):
        rack = kept.get(_RACKS[seat], "")
        if rack and rack.upper() != "UNKNOWN":
            racks.append((_RACKS[seats.index(seat)], rack))
    return racks


def _stands_as_read(game: Game, state: GameState) -> bool:
    """Whether the game is still open where its log broke off."""
    closed_at = max((index for index, entry in enumerate(game.log) if isinstance(entry, AsWritten)), default=0)
    return not state.finished and all(turn.index < closed_at for turn in state.turns)


def _id(game: Game, kept: str) -> str | None:
    """Make the text of `#id`, which names who gave the id and then the id itself."""
    if " " in kept:
        return kept
    return f"{OWN_ID} {game.id}" if game.id else None


def _tile_distribution(rules: RuleSet) -> str | None:
    """Name the tile set for other programs. A preset is named instead only if it scores plays differently."""
    tiles = rules.tile_set if _scores_like_its_tile_set(rules) else rules.name
    if tiles == "english":
        return None
    return tiles.replace(" ", "_").replace("-super", "_super")


def _scores_like_its_tile_set(rules: RuleSet) -> bool:
    if rules.tile_set not in preset_names():
        return False
    box = preset(rules.tile_set)
    return (
        box.rack == rules.rack
        and box.bonus == rules.bonus
        and box.board.rows == rules.board.rows
        and box.plays == rules.plays
        and box.values.items() <= rules.values.items()
    )
