"""A tournament as scorecards for another program, and the sentences for what its format cannot hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.scorecards import Fixture
from scorekeeper.language import _
from scorekeeper.tournament.entries import Bye, ByeKind
from scorekeeper.tournament.outcomes import Outcome, unplayed_outcomes
from scorekeeper.tournament.state import Event, Table

Cards = dict[int, list[Fixture]]
"""A division's fixtures by player number, in the order of its scorecards."""

Tell = Callable[[str], None]
"""A call that receives one sentence for each thing that a file leaves out or changes."""

_MISSED = Fixture(None, 0, bye="absent")


def untold(_sentence: str) -> None:
    """Ignore a sentence. This is the `Tell` of a caller who wants only the file."""


def cards_of(event: Event, division: str, rounds: Sequence[int] | None = None, *, for_rating: bool = False) -> Cards:
    """Give each player's fixtures in these rounds, or in all. A file `for_rating` has nobody without a round.

    Raises ScorekeeperError for a table of more than two, and for one whose scores do not show who won.
    """
    tables = [table for table in event.tables if table.division == division]
    rounds = range(1, event.last_paired_in(division) + 1) if rounds is None else rounds
    tables = [table for table in tables if table.round in rounds]
    fixtures = {
        (bye.round, bye.number): Fixture(None, None, bye=bye.counts_as)
        for bye in event.seats.values()
        if isinstance(bye, Bye)
    }
    # Only a bye that waits for its round to end is left without a spread.
    for outcome in unplayed_outcomes(event, capped=False):
        fixtures[outcome.round, outcome.player] = Fixture(None, round(outcome.spread), bye=_counts_as(outcome))
    players = event.division(division)
    if for_rating:
        with_a_round = {player for table in tables for player in table.players}
        with_a_round |= {
            player for (round_, player), bye in fixtures.items() if round_ in rounds and bye.bye != "absent"
        }
        players = [player for player in players if player in with_a_round]
    card_numbers = {player: number for number, player in enumerate(players, 1)}
    for table in tables:
        for player, fixture in _fixtures_at(table, card_numbers):
            fixtures[table.round, player] = fixture
    return {player: [fixtures.get((round_, player), _MISSED) for round_ in rounds] for player in players}


def cards_to_rate(event: Event, rounds: Mapping[str, Sequence[int] | None]) -> dict[str, Cards]:
    """Give the scorecards of the divisions that have begun. `rounds` has each division's, or None for all.

    Raises ScorekeeperError if none has begun, or for a table of more than two.
    """
    begun = {name: cards for name, own in rounds.items() if (cards := cards_of(event, name, own, for_rating=True))}
    if not begun:
        raise ScorekeeperError(_("No round has been played, so there is nothing to rate."))
    return begun


def _counts_as(outcome: Outcome) -> ByeKind | None:
    return "half" if outcome.wins == 0.5 else outcome.bye


def _fixtures_at(table: Table, card_numbers: Mapping[int, int]) -> Iterator[tuple[int, Fixture]]:
    playing = table.playing
    if len(playing) > 2:
        raise ScorekeeperError(_("This format holds only tables of two. Export a workbook or JSON."))
    if len(playing) == 2:
        scores = table.scores or {}
        for player, opponent in (playing, reversed(playing)):
            if scores and player in table.departed and scores[player] >= scores[opponent]:
                message = _(
                    "A player left table {table} in round {round} without being behind, and this format would not "
                    "show the loss. Enter it as a forfeit, or export a workbook or JSON."
                )
                raise ScorekeeperError(message.format(table=table.number, round=table.round))
            started = player == playing[0] if table.starter_known else None
            yield player, Fixture(card_numbers[opponent], scores.get(player), started, table.number)


def with_fixture(cards: Cards, test: Callable[[Fixture], object]) -> list[int]:
    """The players who have a round without a game that passes the test."""
    return [player for player, fixtures in cards.items() if any(each.bye and test(each) for each in fixtures)]


def with_byes_ahead(event: Event, cards: Cards) -> list[int]:
    """The players who have a bye in a round that their scorecard does not reach."""
    byes = (bye for bye in event.seats.values() if isinstance(bye, Bye))
    return [bye.number for bye in byes if bye.number in cards and bye.round > len(cards[bye.number])]


def tell_of(tell: Tell, sentence: str, event: Event, players: Iterable[int]) -> None:
    """Tell a sentence with the players' `{names}` in it. With no players, tell nothing."""
    if names := event.names(dict.fromkeys(players)):
        tell(sentence.format(names="; ".join(names)))


def tell_lost_byes(tell: Tell, event: Event, players: Iterable[int]) -> None:
    """Name the players who have a round without a game that the file lacks, or has as another kind."""
    tell_of(tell, _("This format cannot hold a bye or a missed round of: {names}"), event, players)


def tell_renamed(tell: Tell, names: Iterable[tuple[str, str]]) -> None:
    """Tell which names the file spells differently. Each pair is a name and its spelling in the file."""
    if changes := [f"{name} → {written}" for name, written in names if name != written]:
        tell(_("These names are written otherwise in the file: {names}", names="; ".join(changes)))


def tell_lost_ranking(tell: Tell, event: Event, *, has_caps: bool, orders: Sequence[Sequence[str]]) -> None:
    """Tell if the file's reader would rank the players differently. It knows these `orders` of tie-breaks."""
    settings = event.settings
    capped = any(any(caps) for caps in (settings.spread_caps, *settings.division_caps.values()))
    if capped and not has_caps:
        tell(_("This file cannot hold the spread cap. It has the full scores."))
    if settings.tie_breaks not in orders:
        tell(_("This file cannot hold the order of the tie-breaks, so its reader may rank the players otherwise."))
