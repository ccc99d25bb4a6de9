"""What a game is played with besides its rules: its word list, and its own tile values."""

from msgspec.structs import replace

from scorekeeper.club.notices import Notice
from scorekeeper.game.record import Game, WordList
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.database import Database
from scorekeeper.store.tile_values import preset_values
from scorekeeper.store.word_lists import open_lexicon, usual_list
from scorekeeper.words.lexicon import Lexicon


def lexicon_for(db: Database, rules: RuleSet, name: str | None) -> Lexicon | None:
    """Return the list that is named, or else the usual one for these rules.

    Raises ScorekeeperError for an unknown name.
    """
    name = name or usual_list(db, rules.words.language, tournament=rules.words.tournament)
    return open_lexicon(db, name) if name else None


def with_list(game: Game, lexicon: Lexicon | None) -> Game:
    """Return the game, with a note of the list that it is played with."""
    return game if lexicon is None else replace(game, word_list=WordList(lexicon.name, lexicon.hash))


def own_values(rules: RuleSet) -> list[Notice]:
    """Return a notice of the tile values that differ from the preset's, if any do."""
    printed = preset_values(rules)
    own = [f"{letter} {value}" for letter, value in rules.values.items() if printed.get(letter, value) != value]
    if not own:
        return []
    return [Notice("tile-values", _("Tile values that differ from the preset: {values}", values=", ".join(own)))]
