"""Everybody's chances of a prize in the tournament."""

from itertools import groupby

from msgspec import Struct

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.tournament_log import current_event
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.reports.json_odds import OddsView
from scorekeeper.reports.result_reports import without_a_prize
from scorekeeper.tournament.odds.forecast import Forecast, forecast
from scorekeeper.tournament.odds.needs import Need
from scorekeeper.tournament.odds.wording import in_words
from scorekeeper.tournament.prize_list import listed_in
from scorekeeper.tournament.standings import Standing, standings
from scorekeeper.tournament.state import Event

_WORTH_A_WORD = 0.01
_REAL_CHANCE = 0.1


class DivisionOdds(Struct, frozen=True):
    """One division's `players` in rank order, and their rows of the `standings`.

    `proved` are sentences on what is certain, and `basis` on what the chances and needs rest on.
    No player has more than one sentence among `proved` and their needs.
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
        views, basis = (
            _views(event, name, seen),
            [*_basis(event, seen), *_on_the_list(event, name, seen), *_not_eligible(seen)],
        )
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
    need = _need_to_tell(seen, index)
    return [in_words(need, names, division)] if need else []


def _need_to_tell(seen: Forecast, index: int) -> Need | None:
    """The one way to a prize that a player is told: to the best prize with a real chance, or else to the likeliest."""

    def chance(need: Need) -> float:
        prospect = seen.classes[index][1] if need.prize_class else seen.places[index]
        return sum(prospect.chances[: need.place])

    needs = (seen.needs or {}).get(index, [])
    return next((need for need in needs if chance(need) >= _REAL_CHANCE), max(needs, key=chance, default=None))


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
    """A sentence on what is certain for each player, unless their one sentence is on what they still need."""
    without_need = [index for index in seen.eligible if index not in (seen.needs or {})] if seen.rounds_left else []
    return [sentence for index in without_need if (sentence := _proved_for(seen, index))]


def _proved_for(seen: Forecast, index: int) -> str | None:
    name, prospect = seen.ranking[index].name, seen.places[index]
    best, worst = prospect.reach
    is_anybodys_place = worst == len(seen.eligible) and best < worst
    if worst <= len(prospect.chances) and not is_anybodys_place:
        if worst == 1:
            return _("{name} cannot be caught.", name=name)
        if best == worst:
            return _("{name} ends in place {place}.", name=name, place=worst)
        return _("{name} ends in place {place} or better.", name=name, place=worst)
    prize_class, in_class = seen.classes.get(index, (None, None))
    if in_class and in_class.reach.worst == 1:
        return _("{name} cannot be caught in class {prize_class}.", name=name, prize_class=prize_class)
    return None


def _basis(event: Event, seen: Forecast) -> list[str]:
    if not seen.rounds_left:
        return [_("No game is left to play, so these places stand.")]
    sentences = [_("The chances are from {count} simulated finishes.", count=_grouped(seen.finishes))]
    if seen.openings < seen.finishes:
        sentences.append(_("Up to the last round they take {count} different courses.", count=_grouped(seen.openings)))
    if event.settings.team_matches and seen.rounds_left != seen.foreseen:
        sentences.append(_("Rounds that are not paired are simulated without teams, and with the reserves playing."))
    if seen.foreseen:
        first, last = seen.foreseen[0], seen.foreseen[-1]
        if first == last:
            sentence = _("Round {first} is not paired, and is taken to have the tables that it would get now.")
        else:
            sentence = _("Rounds {first} to {last} are taken to have the tables that are planned for them.")
        sentences.append(sentence.format(first=first, last=last))
    return sentences


def _on_the_list(event: Event, division: str, seen: Forecast) -> list[str]:
    if not (seen.rounds_left and listed_in(event.settings.prize_list, division, "class")):
        return []
    return [_("Each player takes one prize. The chance of a class prize allows for that, and uses every tenth finish.")]


def _not_eligible(seen: Forecast) -> list[str]:
    eligible = set(seen.eligible)
    names = [row.name for index, row in enumerate(seen.ranking) if index not in eligible and row.is_ranked]
    return [without_a_prize(names)] if names else []


def _grouped(number: int) -> str:
    """A number with gaps between the thousands, which read the same in every language."""
    return f"{number:,}".replace(",", " ")
