"""Who is paid what: the director's prize list and the prizes given by hand, applied to the standings."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.names import folded
from scorekeeper.tournament.classes import members_of_class
from scorekeeper.tournament.eligibility import is_eligible
from scorekeeper.tournament.entries import FeatKind, ListedPrize
from scorekeeper.tournament.prize_list import by_class, listed_for_the_whole, listed_in
from scorekeeper.tournament.prize_sharing import Contest, Share, divided, share_out
from scorekeeper.tournament.prizes import Feats, Prize, all_prizes, feat_prizes, record_of, team_prize, title_of
from scorekeeper.tournament.standings import Standing
from scorekeeper.tournament.state import Event

Reason = Literal["no-winner", "not-decided", "not-given", "no-division", "teams-across-divisions"]
_FEATS: tuple[FeatKind, ...] = get_args(FeatKind)
_ORDER = ("place", "team", "class", "board", *_FEATS, "by-hand")


class Unawarded(Struct, frozen=True):
    """A prize of the list that has no winner, and why."""

    division: str | None
    prize: ListedPrize
    reason: Reason


class Payout(Struct, frozen=True):
    """The prizes that are `won`, each with its division, and the listed prizes that are `unawarded`.

    The division is None for a prize of the whole tournament. Together the two hold every cent of the list.
    """

    won: list[tuple[str | None, Prize]]
    unawarded: list[Unawarded] = []
    currency: str = ""

    @property
    def cents_paid(self) -> int:
        """The sum of all amounts that have a winner."""
        return sum(prize.cents or 0 for _division, prize in self.won)

    @property
    def cents_unawarded(self) -> int:
        """The sum of all amounts that have no winner."""
        return sum(each.prize.cents or 0 for each in self.unawarded)


def payout(
    event: Event | None,
    standings: Sequence[Standing],
    teams: Sequence[Standing],
    feats: Sequence[Feats],
    whole_field: Sequence[Standing] = (),
) -> Payout:
    """Return the prizes of the divisions in `standings`, and those of the whole tournament.

    `whole_field` has the standings of all divisions, if `standings` has only one. A ladder has no `event`.
    Where the list has no prize of a kind, the usual winners are named without an amount.
    """
    usual = list(all_prizes(event, standings, teams, feats))
    if event is None:
        return Payout(usual)
    calculation = _Calculation(event, usual, whole_field or standings, feats)
    by_division = {division or "": list(rows) for division, rows in groupby(standings, key=lambda row: row.division)}
    for division, rows in by_division.items():
        calculation.add_division(division, rows, [team for team in teams if team.division == division])
    calculation.add_whole_tournament([team for team in teams if team.division is None], list(by_division))
    if not whole_field:
        calculation.add_empty_divisions(list(by_division))
    order = [*by_division, None]
    won = sorted(calculation.won, key=lambda pair: (order.index(pair[0]), _ORDER.index(pair[1].key)))
    prize_list = event.settings.prize_list
    return Payout(won, calculation.unawarded, prize_list.currency if prize_list else "")


def contests_in(event: Event, division: str, players: Sequence[int]) -> list[Contest]:
    """Return the listed contests of these players of a division: first for its places, and then for each class."""
    prize_list = event.settings.prize_list
    groups = [listed_in(prize_list, division, "place"), *by_class(listed_in(prize_list, division, "class")).values()]
    return [Contest(prizes, set(members_of_class(event, prizes[0], players))) for prizes in groups if prizes]


def ranks_of(rows: Iterable[Standing]) -> list[list[int]]:
    """Return the players of each rank, best first."""
    return [[row.player for row in level] for _rank, level in groupby(rows, key=lambda row: row.rank)]


class _Calculation:
    """Gathers what is `won` and what is `unawarded`. It starts from the `usual` prizes, which the list replaces."""

    def __init__(
        self, event: Event, usual: list[tuple[str | None, Prize]], field: Sequence[Standing], feats: Sequence[Feats]
    ) -> None:
        self.event, self.field, self.feats = event, field, feats
        self.prize_list = event.settings.prize_list
        self.won = usual
        self.unawarded: list[Unawarded] = []

    def add_division(self, division: str, rows: Sequence[Standing], teams: Sequence[Standing]) -> None:
        self._add_places_and_classes(division, rows)
        team_prizes = listed_in(self.prize_list, division, "team")
        # A team prize without a division goes to each division that ranks teams of its own.
        self._add_teams(division, teams, [prize for prize in team_prizes if teams or prize.division])
        self._add_feats(division, rows, listed_in(self.prize_list, division, *_FEATS))
        self._add_prizes_by_hand(division, listed_in(self.prize_list, division, "by-hand"))

    def add_whole_tournament(self, teams: Sequence[Standing], divisions: Sequence[str]) -> None:
        listed = self.prize_list.prizes if self.prize_list else ()
        for_the_whole = listed_for_the_whole(self.prize_list) if self.prize_list else []
        has_teams = any(self.event.players[row.player].team for row in self.field)
        if teams or not has_teams:
            team_prizes = [prize for prize in listed if prize.kind == "team" and prize.division is None]
            self._add_teams(None, teams, sorted(team_prizes, key=lambda prize: prize.place or 0))
        if teams:
            self.unawarded = [
                replace(each, reason="teams-across-divisions") if each.division and each.prize.kind == "team" else each
                for each in self.unawarded
            ]
        feats = [prize for prize in for_the_whole if prize.kind in _FEATS]
        for division in divisions:
            self._drop_usual(division, *(prize.kind for prize in feats if prize.prize_class is None))
        # With one division, its feats are the tournament's.
        is_the_only = len(self.event.divisions) == len(divisions) == 1
        self._add_feats(divisions[0] if is_the_only else None, self.field, feats)
        self._add_prizes_by_hand(None, [prize for prize in for_the_whole if prize.kind == "by-hand"])

    def add_empty_divisions(self, divisions: Sequence[str]) -> None:
        """Note the prizes of divisions that have no player in the standings."""
        if self.prize_list is None:
            return
        known, for_the_whole = set(map(folded, divisions)), listed_for_the_whole(self.prize_list)
        for prize in self.prize_list.prizes:
            if prize.division and folded(prize.division) not in known:
                self.unawarded.append(Unawarded(prize.division, prize, "no-division"))
            elif not (known or prize.kind == "team" or prize in for_the_whole):
                self.unawarded.append(Unawarded(None, prize, "no-winner"))

    def _add_places_and_classes(self, division: str, rows: Sequence[Standing]) -> None:
        eligible = {row.player: row for row in rows if is_eligible(self.event, row)}
        if not (contests := contests_in(self.event, division, list(eligible))):
            return
        self._drop_usual(division, "place", "class")
        ranks = ranks_of(eligible.values())
        shares, left = share_out(ranks, contests)
        waiting = _waiting_for_a_match(list(eligible.values()), contests)
        undecided = {id(prize): prize for share in shares if share.player in waiting for prize in share.prizes}
        self.unawarded += [Unawarded(division, prize, "not-decided") for prize in undecided.values()]
        shares = [share for share in shares if share.player not in waiting]
        for contest in contests:
            first, places = contest.prizes[0], _places_among(ranks, contest)
            for share in shares:
                if (listed := share.prizes[0]) in contest.prizes:
                    row = eligible[share.player]
                    prize = Prize(listed.kind, title_of(listed), row.name, record_of(self.event, row))
                    prize = replace(prize, place=listed.place, prize_class=first.prize_class)
                    self._add(division, replace(prize, passed_down=places[row.player] != listed.place), share)
        may_be_won = [
            prize for contest in contests if waiting.intersection(contest.members) for prize in contest.prizes
        ]
        self.unawarded += [
            Unawarded(division, prize, "not-decided" if prize in may_be_won else "no-winner") for prize in left
        ]

    def _add_teams(self, division: str | None, teams: Sequence[Standing], listed: Sequence[ListedPrize]) -> None:
        if not listed:
            return
        self._drop_usual(division, "team")
        rows = {team.player: team for team in teams if team.games}
        shares, left = share_out(ranks_of(rows.values()), [Contest(listed, rows)])
        for share in shares:
            self._add(division, team_prize(self.event, rows[share.player], share.prizes[0].place or 1), share)
        self.unawarded += [Unawarded(division, prize, "no-winner") for prize in left]

    def _add_feats(self, division: str | None, rows: Sequence[Standing], listed: Sequence[ListedPrize]) -> None:
        self._drop_usual(division, *(prize.kind for prize in listed if prize.prize_class is None))
        for prize in listed:
            members = set(members_of_class(self.event, prize, (row.player for row in rows)))
            # A player who has achieved the same feat twice has one share.
            winners: dict[str, Prize] = {}
            for feat in feat_prizes(self.event, rows, self.feats, members):
                if feat.key == prize.kind:
                    winners.setdefault(feat.name, replace(feat, title=title_of(prize), prize_class=prize.prize_class))
            self._add_winners(division, prize, list(winners.values()), "no-winner")

    def _add_prizes_by_hand(self, division: str | None, listed: Sequence[ListedPrize]) -> None:
        """Add the listed prizes, and then those that the director gave besides. A prize needs a game played."""
        rows = {row.player: row for row in self.field if row.games and row.player not in self.event.disqualified}
        awards = {title: award for (title, own), award in self.event.awards.items() if own == division}
        titles = {folded(prize.title) for prize in listed}
        unlisted = [ListedPrize("by-hand", title=award.title) for title, award in awards.items() if title not in titles]
        for prize in [*listed, *unlisted]:
            players = award.players if (award := awards.get(folded(prize.title))) else ()
            winners = [Prize("by-hand", prize.title, rows[player].name, None) for player in players if player in rows]
            if winners or prize in listed:
                self._add_winners(division, prize, winners, "not-given")

    def _add_winners(self, division: str | None, listed: ListedPrize, winners: Sequence[Prize], reason: Reason) -> None:
        if not winners:
            self.unawarded.append(Unawarded(division, listed, reason))
            return
        for share in divided([listed], range(len(winners))):
            self._add(division, winners[share.player], share)

    def _add(self, division: str | None, prize: Prize, share: Share) -> None:
        item = "; ".join(listed.item for listed in share.prizes if listed.item)
        self.won.append((division, replace(prize, cents=share.cents, item=item, winners=share.winners)))

    def _drop_usual(self, division: str | None, *kinds: str) -> None:
        self.won = [
            (own, prize)
            for own, prize in self.won
            if own != division or prize.key not in kinds or prize.cents is not None or prize.item
        ]


def _waiting_for_a_match(rows: Sequence[Standing], contests: Sequence[Contest]) -> set[int]:
    """Return the players whose prize depends on a match that is not decided.

    If the players of such matches are in different classes, it is also open which prizes pass down to those behind.
    """
    open_rows = [row for row in rows if row.is_open]
    classes = {tuple(row.player in contest.members for contest in contests) for row in open_rows}
    if len(classes) > 1:
        return {row.player for row in rows if row.rank >= open_rows[0].rank}
    return {row.player for row in open_rows}


def _places_among(ranks: Iterable[Sequence[int]], contest: Contest) -> dict[int, int]:
    """Return the place of each member of a contest, if no prize had passed down."""
    places: dict[int, int] = {}
    for level in ranks:
        places |= dict.fromkeys((player for player in level if player in contest.members), len(places) + 1)
    return places
