"""Recording games, looking at the stored ones, and the director's decisions on them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from scorekeeper.audit.findings import Audited
from scorekeeper.club.amending import amending, enter
from scorekeeper.club.club import Club
from scorekeeper.club.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.game.entries import Prefer, Signed
from scorekeeper.game.record import Game, Seating
from scorekeeper.game.replay import replay
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.store import games
from scorekeeper.store.summaries import Summary
from scorekeeper.store.tile_values import with_remembered_values
from scorekeeper.tournament import results

if TYPE_CHECKING:
    from scorekeeper.club.recording import Recording
    from scorekeeper.club.rule_files import Rules
    from scorekeeper.rules.ruleset import RuleSet


class Games:
    """Games are numbered from 1. A number that no game has raises ScorekeeperError."""

    def __init__(self, club: Club) -> None:
        self._club, self._db = club, club.db

    def rules(self, rules: "Rules") -> "RuleSet":
        """A rule set as a new game would have it, with the tile values that earlier games set."""
        from scorekeeper.club.rule_files import named_rules

        return with_remembered_values(self._db, named_rules(rules))

    def record(self, rules: "Rules", *players: str, lexicon: str | None = None) -> "Recording":
        """Store a new game, ready for its first entry. Raises as `scorekeeper.new_game` does."""
        from scorekeeper.club.opening import unplayed_game

        return self._begin(unplayed_game(self._db, self.rules(rules), players, lexicon))

    def record_table(self, number: int, round_: int | None = None, lexicon: str | None = None) -> "Recording":
        """Begin or resume the game at a table of the tournament. Raises Illegal if the round has no such table."""
        from scorekeeper.club.opening import unplayed_game

        with amending(self._club) as event:
            table = results.numbered_table(event, number, round_)
            if table.recorded:
                return self.resume(table.recorded.game)
            rules, players = self.rules(event.tournament.rules), event.names(table.playing)
            game = unplayed_game(self._db, rules, players, lexicon or event.settings.lexicon)
            return self._begin(replace(game, seating=Seating(event.tournament.id, table.round, table.playing)))

    def _begin(self, game: Game) -> "Recording":
        return self.resume(games.add_game(self._db, game)[0])

    def resume(self, number: int) -> "Recording":
        """Go on with a stored game."""
        from scorekeeper.club.recording import Recording

        return Recording(self._db, games.load_game(self._db, number), number)

    def last_open(self) -> int | None:
        """The latest game that was being recorded here and is not finished."""
        return games.last_open_game(self._db)

    def listed(self) -> list[Summary]:
        """Every game, with the names and scores that count."""
        return Ledger(self._db).games

    def audit(self, number: int, turn: int | None = None) -> Audited:
        """A game with its findings, as it stands or as it stood after a turn. Raises Illegal for a turn it lacks."""
        [game] = Ledger(self._db).audited_games([number])
        return game if turn is None else _after_turn(game, turn)

    def audit_all(self) -> tuple[int, Iterator[Audited]]:
        """How many games there are, and each of them with its findings, replayed as it is asked for."""
        numbers = games.game_numbers(self._db)
        return len(numbers), Ledger(self._db).audited_games(numbers)

    def accept(self, number: int) -> list[Notice]:
        """Make the computed totals official, in place of the signed ones. Raises Illegal unless it is finished."""
        games.load_game(self._db, number)  # A wrong number is refused before writing would create the file.
        with self._db.writing():
            game = games.load_game(self._db, number)
            state = replay(game)
            if not (state.turns and state.finished):
                raise Illegal(_("The game is not finished, so there is no recount to accept."))
            if not state.counts:
                raise Illegal(_("This record is set aside."), Remedy("prefer-game", number))
            if found := Ledger(self._db).table_of(game, number):
                event, table = found
                enter(self._club, event, [results.recount(table)] if table.slip else [])
            games.extend_game(self._db, number, game, Signed(None))
        scores = scoreline(state.players, state.totals)
        return [Notice("stored", _("The official result is now {scores}.", scores=scores))]

    def prefer(self, number: int) -> list[Notice]:
        """Of several records of one game, let this one count. Raises Illegal if there is no other."""
        others = [other for other in games.versions(self._db, games.load_game(self._db, number)) if other != number]
        if not others:
            raise Illegal(_("There is no other record of game {number}.", number=number))
        with self._db.writing():
            for each in (number, *others):
                games.extend_game(self._db, each, games.load_game(self._db, each), Prefer(each == number))
        message = _("Game {number} counts. Set aside: {others}.", number=number, others=", ".join(map(str, others)))
        return [Notice("stored", message)]


def _after_turn(game: Audited, number: int) -> Audited:
    turns = game.state.turns
    if not 0 <= number <= len(turns):
        raise Illegal(_("There is no turn {turn}: the game has {count}.", turn=number, count=len(turns)))
    # One entry can make several turns, and those cannot be parted.
    last_entry = turns[number - 1].index if number else None
    later_entries = [turn.index for turn in turns[number:] if turn.index != last_entry]
    if not later_entries:
        return game
    state = replay(game.game, before=later_entries[0])
    findings = [finding for finding in game.findings if finding.turn and finding.turn <= len(state.turns)]
    return replace(game, state=state, findings=findings)
