"""The director's changes to a play-off: one player takes another's place in a match that has not begun."""

from collections.abc import Sequence

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.tournament.bracket import Bracket, Match
from scorekeeper.tournament.entries import Entry, NewTable, Seat, Substitute
from scorekeeper.tournament.state import Event


def substitution(event: Event, bracket: Bracket, players: Sequence[int]) -> list[Entry]:
    """The entries that make two players opponents in the bracket. The second takes the place of the first's opponent.

    If the second has a match in the same stage, that opponent goes there. Raises Illegal if a match has begun.
    """
    if len(players) != 2:
        raise Illegal(_("A match of a play-off has two players."))
    match, staying, coming = _match_to_change(event, bracket, players)
    [leaving] = [player for player in match.players if player != staying]
    sitting_together = [game for game in bracket.stray_games if set(game.players) == set(players)]
    for player in () if sitting_together else players:
        if player not in event.active or player in bracket.entrants.retired:
            raise Illegal(_("{name} has withdrawn already.", name=event.players[player].name))
    other = next((each for each in bracket.stages[match.stage] if coming in each.sides), None)
    if other and _has_begun(other):
        raise _begun(event, coming)
    division = event.players[staying].division
    last_paired = event.last_paired_in(division)
    changed = [match, other] if other else [match]
    games = [game for each in changed for game in each.games if game.round == last_paired]
    if sitting_together or not games:
        round_ = sitting_together[0].round if sitting_together else last_paired + 1
        return [Substitute(round_, match.stage, leaving, coming)]
    seeds = {coming: len(bracket.seeds) + 1} | bracket.seeds
    displaced = [leaving if player == coming else player for player in other.players] if other else []
    pairs = [players]
    if len(displaced) == 2 and not bracket.entrants.retired.keys() & displaced:
        pairs.append(displaced)
    numbers = [*(game.table for game in games), event.free_table(last_paired, division)]
    tables = [NewTable(number, tuple(sorted(pair, key=seeds.__getitem__))) for number, pair in zip(numbers, pairs)]
    moving = tuple(player for game in games for player in game.players)
    return [Substitute(last_paired, match.stage, leaving, coming), Seat(last_paired, moving, tuple(tables))]


def _match_to_change(event: Event, bracket: Bracket, players: Sequence[int]) -> tuple[Match, int, int]:
    """The first match of one of the players that can still be changed, that player, and the other one."""
    reached = max((match.stage for match in bracket.matches if match.games), default=0)
    for stage in bracket.stages[reached:]:
        for staying, coming in (players, players[::-1]):
            for match in stage:
                if staying in match.sides and len(match.players) == 2 and not _has_begun(match):
                    return match, staying, coming
    raise Illegal(_("Neither player has a match that is still to begin."))


def _has_begun(match: Match) -> bool:
    return any(game.has_begun for game in match.games)


def _begun(event: Event, player: int) -> Illegal:
    return Illegal(_("The match of {name} has begun.", name=event.players[player].name))
