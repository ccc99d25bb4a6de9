"""A knock-out: a seeded bracket, in which the loser of a match is out. It is a cup or a play-off."""

from msgspec.structs import replace

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import N_, _
from scorekeeper.tournament.bracket import Bracket, Entrants
from scorekeeper.tournament.entries import Bye, CancelBye, Entry, Forfeit, PlayOff
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.protocol import Choice, Draw, Outlook, PairingSystem
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.qualifying import can_qualify
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.stray_games import remedy_for_strays

_FEWEST_FOR_THIRD_PLACE = 4


class KnockOut(PairingSystem):
    """Seeds a bracket if the division has none, and seats the next game of each undecided match."""

    name = "knock-out"
    title = N_("knock-out")
    needs_results = True
    seats_everybody = False

    def for_round(self, event: Event, division: str, round_: int) -> Choice:
        """A knock-out pairs all its rounds itself. Raises Illegal for a cup at tables of three and four."""
        if event.settings.table_size > 2 and division not in event.play_offs:
            raise Illegal(_("A cup is played at tables of two."))
        return Choice(self)

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat the bracket's next games. Raises Illegal for options that would change them, and for stray games."""
        options = to_pair.options
        if options.system not in (None, self.name) or to_pair.fixed or options.after_round is not None:
            raise Illegal(_("A play-off is paired from its bracket alone."), Remedy("replace-finalist"))
        if bracket := to_pair.event.bracket(to_pair.division):
            if stray := bracket.stray_games:
                message = _("Round {round} has a game that no longer fits the bracket.", round=stray[0].round)
                raise Illegal(message, remedy_for_strays(to_pair.event, bracket))
            return _next_games(to_pair, bracket)
        start, remarks = _seeded(to_pair)
        bracket = Bracket(Entrants(start), [])
        if skipping := [match.players[0] for match in bracket.stages[0] if match.is_skipped]:
            remarks.append(Remark("skip-first-stage", sorted(skipping, key=bracket.seeds.__getitem__)))
        draw = _next_games(to_pair, bracket)
        return replace(draw, remarks=remarks, before=[start, *draw.before])

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """The bracket says who will meet."""
        return Outlook("by-rank", planned=True)


def _seeded(to_pair: RoundToPair) -> tuple[PlayOff, list[Remark]]:
    """The entry that starts the bracket. Seeds are the standings, or before any round the ratings and the lot."""
    event, options = to_pair.event, to_pair.options
    is_cup = not event.last_paired_in(to_pair.division)
    # After other rounds, the seeds are the first on the list that the players have seen.
    rows = to_pair.ranking if is_cup else to_pair.standings
    order = [row.player for row in rows if can_qualify(event, row, to_pair.round, is_cup=is_cup)]
    if is_cup:
        order.sort(key=lambda player: -(event.players[player].rating or 0))
    count = len(order) if options.play_off is None else options.play_off
    if not 2 <= count <= len(order):
        raise Illegal(_("A play-off needs at least two players, and at most {count} can play.", count=len(order)))
    if options.third_place and count < _FEWEST_FOR_THIRD_PLACE:
        raise Illegal(_("A match for third place needs a play-off of at least four."))
    best_of = options.best_of or event.settings.best_of or 1
    third_place = (options.third_place or event.settings.third_place) and count >= _FEWEST_FOR_THIRD_PLACE
    ranks, last = {row.player: row.rank for row in rows}, order[count - 1]
    remarks = []
    if not is_cup and (level := [player for player in order[count:] if ranks[player] == ranks[last]]):
        remarks.append(Remark("level-with-last-seed", [last, *level]))
    if not is_cup and to_pair.round <= to_pair.rounds:
        remarks.append(Remark("play-off-saves-rounds", details={"round": to_pair.round - 1, "count": to_pair.rounds}))
    return PlayOff(to_pair.round, tuple(order[:count]), best_of, third_place), remarks


def _next_games(to_pair: RoundToPair, bracket: Bracket) -> Draw:
    """The next game of each open match. Byes that were given ahead lapse, but a forfeit goes to its table."""
    tables = [bracket.next_game(match) for match in bracket.open_matches]
    seated = {player for table in tables for player in table}
    seats = to_pair.event.seats.values()
    byes = [seat for seat in seats if isinstance(seat, Bye) and seat.round >= to_pair.round]
    byes = [bye for bye in byes if to_pair.event.players[bye.number].division == to_pair.division]
    forfeits = [bye for bye in byes if (bye.round, bye.counts_as) == (to_pair.round, "forfeit")]
    after: list[Entry] = [
        Forfeit(bye.round, bye.number, unless_played=True) for bye in forfeits if bye.number in seated
    ]
    return Draw(tables, before=[CancelBye(bye.round, bye.number) for bye in byes], after=after)
