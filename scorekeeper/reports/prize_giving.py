"""The paper for the prize-giving: the list to read out, and the sheet that winners sign for their envelopes."""

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.reports.divisions import Division, divisions_of
from scorekeeper.reports.prize_reports import detail_text, feat_in_words, item_text, money, remarks_on, sums_in_words
from scorekeeper.reports.result_reports import ReportData
from scorekeeper.reports.surnames import by_surname
from scorekeeper.tournament.payout import Payout
from scorekeeper.tournament.prizes import Prize

_READ_LAST = ("class", "team", "place")


class Line(Struct, frozen=True):
    """One winner as they are read out. `reward` is the amount and the item."""

    title: str
    name: str
    detail: str
    reward: str


class Envelope(Struct, frozen=True):
    """All that one player or team is handed. `prizes` has a line for each prize that goes into the `amount`."""

    name: str
    prizes: list[str]
    amount: str


class PrizeGiving(Struct, frozen=True):
    """`groups` are headings with their lines, in reading order. `remarks` give the sums, and what has no winner."""

    title: str
    is_over: bool
    groups: list[tuple[str, list[Line]]]
    envelopes: list[Envelope]
    total: str
    remarks: list[str]


def prize_giving(season: ReportData) -> PrizeGiving:
    """Return the paper for the prizes of a tournament, or of one division."""
    payout, divisions = season.payout, divisions_of(season)
    has_several = season.event is not None and len(season.event.divisions) > 1
    remarks = list(remarks_on(payout, names_divisions=has_several))
    if payout.cents_unawarded:
        remarks.append(sums_in_words(payout))
    return PrizeGiving(
        season.title,
        all(division.is_over for division in divisions),
        _groups(payout, divisions, has_several=has_several),
        _envelopes(payout, has_several=has_several),
        money(payout.cents_paid or None, payout.currency),
        remarks,
    )


def _groups(payout: Payout, divisions: list[Division], *, has_several: bool) -> list[tuple[str, list[Line]]]:
    """Group the winners so that the champion comes last: the whole tournament, and the divisions from the lowest."""
    groups: dict[str, list[Prize]] = {}
    for name in [None, *(division.name for division in reversed(divisions))]:
        heading = "" if not has_several else f"{_('Division')} {name}" if name else _("The whole tournament")
        groups.setdefault(heading, []).extend(prize for own, prize in payout.won if own == name)
    return [
        (heading, [_line(prize, payout.currency) for prize in sorted(prizes, key=_reading_order)])
        for heading, prizes in groups.items()
        if prizes
    ]


def _reading_order(prize: Prize) -> tuple[int, str, int]:
    """Return a sort key: feats and prizes by hand, then classes, teams and places, each from its last place."""
    if prize.place is None:
        return -1, "", 0
    return _READ_LAST.index(prize.key), prize.prize_class or "", -prize.place


def _line(prize: Prize, currency: str) -> Line:
    detail = feat_in_words(prize) if prize.place is None else detail_text(prize)
    return Line(prize.title, prize.name, detail, _reward(prize, currency))


def _reward(prize: Prize, currency: str) -> str:
    return " + ".join(filter(None, [money(prize.cents, currency), item_text(prize)]))


def _envelopes(payout: Payout, *, has_several: bool) -> list[Envelope]:
    """Return an envelope for each player, by surname, and then for each team. A team may be named like a player."""
    players: dict[str, list[tuple[str | None, Prize]]] = {}
    teams: dict[str, list[tuple[str | None, Prize]]] = {}
    for division, prize in payout.won:
        if prize.cents or prize.item:
            (teams if prize.key == "team" else players).setdefault(prize.name, []).append((division, prize))
    envelopes = []
    for name, won in [*((each.name, players[each.name]) for each in by_surname(players)), *teams.items()]:
        lines = []
        for division, prize in won:
            where = f"{_('Division')} {division}, " if has_several and division else ""
            lines.append(f"{where}{prize.title}: {_reward(prize, payout.currency)}")
        cents = sum(prize.cents or 0 for _division, prize in won)
        envelopes.append(Envelope(name, lines, money(cents or None, payout.currency)))
    return envelopes
