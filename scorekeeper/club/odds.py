"""Everybody's chances of a prize in the tournament."""

from itertools import groupby

from msgspec import Struct

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.tournament_log import current_event
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.reports.json_odds import OddsView
from scorekeeper.tournament.odds.forecast import Forecast, forecast
from scorekeeper.tournament.odds.simulation import FINISHES
from scorekeeper.tournament.odds.wording import in_words
from scorekeeper.tournament.standings import Standing, standings
from scorekeeper.tournament.state import Event

_WORTH_A_WORD = 0.01


class DivisionOdds(Struct, frozen=True):
    """One division's `players` in rank order, and their rows of the `standings`.

    `proved` are sentences on what is certain, and `basis` on what the chances and needs rest on.
    `untold` names the contenders in the last round for whom no way to a prize is short enough to tell.
    """

    event: Event
    division: str
    rounds_left: int
    standings: list[Standing]
    players: list[OddsView]
    proved: list[str]
    basis: list[str]
    untold: list[str]


def odds(club: ClubFile, division: str | None, seed: int) -> list[DivisionOdds]:
    """The odds of one division of the tournament, or of all. Raises Illegal if there are no players."""
    event = current_event(club)
    division = event.find_division(division)
    rows = [row for row in standings(event) if division in (None, row.division)]
    if not rows:
        raise Illegal(_("There are no players yet."), Remedy("add-players"))
    found = []
    for name, own in groupby(rows, key=lambda row: event.players[row.player].division):
        ranking = list(own)
        seen = forecast(event, ranking, seed)
        views, basis = _views(event, name, seen), _basis(seen)
        found.append(
            DivisionOdds(event, name, len(seen.rounds_left), ranking, views, _proved(seen), basis, _untold(seen))
        )
    return found


def _views(event: Event, division: str, seen: Forecast) -> list[OddsView]:
    names, views = [row.name for row in seen.ranking], []
    for index, prospect in enumerate(seen.places):
        needs = _needs(seen, index, names, division if len(event.divisions) > 1 else None)
        prize_class, in_class = seen.classes.get(index, (None, None))
        chance = in_class.chances[0] if in_class else None
        views.append(OddsView(division, names[index], prospect.chances, *prospect.reach, needs, prize_class, chance))
    return views


def _needs(seen: Forecast, index: int, names: list[str], division: str | None) -> list[str]:
    return [in_words(need, names, division) for need in (seen.needs or {}).get(index, ())]


def _untold(seen: Forecast) -> list[str]:
    if seen.needs is None:
        return []
    names = []
    for index, (row, prospect) in enumerate(zip(seen.ranking, seen.places)):
        is_contender = sum(prospect.chances) >= _WORTH_A_WORD and prospect.reach.worst > len(prospect.chances)
        if is_contender and index not in seen.needs:
            names.append(row.name)
    return names


def _proved(seen: Forecast) -> list[str]:
    if not seen.rounds_left:
        return []
    sentences = []
    for row, prospect in zip(seen.ranking, seen.places):
        best, worst = prospect.reach
        is_anybodys_place = worst == len(seen.ranking) and best < worst
        if worst > len(prospect.chances) or is_anybodys_place:
            continue
        if worst == 1:
            sentences.append(_("{name} cannot be caught.", name=row.name))
        elif best == worst:
            sentences.append(_("{name} ends in place {place}.", name=row.name, place=worst))
        else:
            sentences.append(_("{name} ends in place {place} or better.", name=row.name, place=worst))
    for index, (name, prospect) in seen.classes.items():
        if prospect.reach.worst == 1:
            sentence = _("{name} cannot be caught in class {prize_class}.")
            sentences.append(sentence.format(name=seen.ranking[index].name, prize_class=name))
    return sentences


def _basis(seen: Forecast) -> list[str]:
    if not seen.rounds_left:
        return [_("No game is left to play, so these places stand.")]
    sentences = [_("The chances are from {count} simulated finishes.", count=_grouped(FINISHES))]
    if seen.openings < FINISHES:
        sentences.append(_("Up to the last round they take {count} different courses.", count=_grouped(seen.openings)))
    if seen.foreseen:
        first, last = seen.foreseen[0], seen.foreseen[-1]
        if first == last:
            sentence = _("Round {first} is not paired, and is taken to have the tables that it would get now.")
        else:
            sentence = _("Rounds {first} to {last} are taken to have the tables that are planned for them.")
        sentences.append(sentence.format(first=first, last=last))
    return sentences


def _grouped(number: int) -> str:
    """A number with gaps between the thousands, which read the same in every language."""
    return f"{number:,}".replace(",", " ")
