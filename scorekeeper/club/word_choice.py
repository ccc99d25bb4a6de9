"""The word list that a game is played with."""

from msgspec.structs import replace

from scorekeeper.game.record import Game, WordList
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.database import Database
from scorekeeper.store.word_lists import open_lexicon, usual_list
from scorekeeper.words.lexicon import Lexicon


def lexicon_for(db: Database, rules: RuleSet, name: str | None) -> Lexicon | None:
    """The list that is named, or else the usual one for these rules. Raises ScorekeeperError for an unknown name."""
    name = name or usual_list(db, rules.words.language, tournament=rules.words.tournament)
    return open_lexicon(db, name) if name else None


def with_list(game: Game, lexicon: Lexicon | None) -> Game:
    """The game, with a note of the list that it is played with."""
    return game if lexicon is None else replace(game, word_list=WordList(lexicon.name, lexicon.hash))
