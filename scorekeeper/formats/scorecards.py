"""A division as tsh and TOU both store it: a scorecard for each player, with a fixture for each round.

Those files know a player by the number of their scorecard, counted from 1 in each division.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament import entries
from scorekeeper.tournament.entries import Away, ByeKind, Entry, Player, Settings, Tournament


class Fixture(Struct, frozen=True, gc=False):
    """One player's round. `opponent` is the number of a scorecard. Without one, `score` is the spread of a bye."""

    opponent: int | None
    score: int | None
    started: bool | None = None
    table: int | None = None
    bye: ByeKind | None = None


class Scorecard(Struct, frozen=True):
    """What one line of the file says about a player. `fixtures` and `penalties` go round by round."""

    line: int
    player: Player
    fixtures: Sequence[Fixture | None]
    withdrawn: bool = False
    penalties: Sequence[int] = ()
    spread_while_away: int | None = None

    def fixture(self, round_: int) -> Fixture | None:
        """Give the player's fixture in a round, or None if the player is not paired in it."""
        return self.fixtures[round_ - 1] if round_ <= len(self.fixtures) else None

    def fault(self, message: str) -> Unreadable:
        """An error that names this scorecard's line."""
        return Unreadable(message).on_line(self.line)


def games_of(cards: Sequence[Scorecard]) -> Iterator[tuple[int, int, Scorecard, Fixture, int]]:
    """Yield each side of each game: the round, the scorecard's number, the card, its fixture, the opponent's number."""
    for number, card in enumerate(cards, 1):
        for round_, fixture in enumerate(card.fixtures, 1):
            if fixture and fixture.opponent is not None:
                yield round_, number, card, fixture, fixture.opponent


def check_rounds(card: Scorecard) -> None:
    """Raise Unreadable if a scorecard has too many rounds. A reader calls this before it reads the next line."""
    if max(len(card.fixtures), len(card.penalties)) > limits.ROUNDS:
        raise card.fault(_("A tournament has at most {most} rounds.", most=limits.ROUNDS))


def check_scorecards(cards: Sequence[Scorecard]) -> Iterator[Unreadable]:
    """Give a fault for each line that disagrees with an opponent's line."""
    for round_, number, card, fixture, opponent in games_of(cards):
        details = {"round": round_, "name": card.player.name}
        if not 0 < opponent <= len(cards) or opponent == number:
            yield card.fault(
                _("In round {round}, {name} meets player {number}, which cannot be.", number=opponent, **details),
            )
            continue
        other = cards[opponent - 1]
        theirs = other.fixture(round_)
        details |= {"other": other.player.name, "line": other.line}
        if theirs is None or theirs.opponent != number:
            yield card.fault(_("In round {round}, {name} meets {other}, but line {line} says otherwise.", **details))
        elif fixture.score is None and theirs.score is not None:
            yield card.fault(_("In round {round}, {name} has no score, but {other} on line {line} has.", **details))


def assemble(rules: RuleSet, settings: Settings, divisions: Mapping[str, Sequence[Scorecard]]) -> Tournament:
    """The tournament of scorecards that `check_scorecards` has passed."""
    longest = max(len(card.fixtures) for cards in divisions.values() for card in cards)
    order = () if list(divisions) == sorted(divisions) else tuple(divisions)
    settings = replace(settings, rounds=max(longest, settings.rounds), division_order=order)
    log: list[Entry] = [entries.Configure(settings)]
    names: set[str] = set()
    tables_taken: dict[int, set[int]] = {}
    for cards in divisions.values():
        first_player = len(names)
        scored = [round_ for round_, _number, _card, fixture, _opponent in games_of(cards) if fixture.score is not None]
        next_round = max(scored, default=0) + 1
        last_paired = max((round_ for round_, *_game in games_of(cards)), default=0)
        for player, card in enumerate(cards, first_player):
            name = _unused_name(card.player.name, names)
            names.add(folded(name))
            log.append(entries.Join(player, replace(card.player, name=name, away=_away(card, last_paired)), next_round))
        log += _games(cards, first_player, tables_taken)
        for player, card in enumerate(cards, first_player):
            log += _besides_games(card, player)
    return Tournament(rules, tuple(log))


def short_divisions(divisions: Mapping[str, Sequence[Scorecard]]) -> dict[str, int]:
    """The rounds of each division that has fewer than the longest, for a file that tells no plan."""
    rounds = {name: max(len(card.fixtures) for card in cards) for name, cards in divisions.items()}
    longest = max(rounds.values())
    return {name: count for name, count in rounds.items() if 0 < count < longest}


def _away(card: Scorecard, last_paired: int) -> Away | None:
    if card.spread_while_away is None:
        return None
    return Away(min(len(card.fixtures), last_paired) + 1, card.spread_while_away)


def _unused_name(name: str, taken: set[str]) -> str:
    """Give a name that is not taken. Other programs allow namesakes, who get a number here."""
    spelling, number = name, 1
    while folded(spelling) in taken:
        number += 1
        spelling = f"{name} ({number})"
    return spelling


def _games(cards: Sequence[Scorecard], first_player: int, tables_taken: dict[int, set[int]]) -> Iterator[Entry]:
    # In each round, the games that name their table take it before the others are given one.
    in_order = sorted(games_of(cards), key=lambda game: (game[0], not game[3].table))
    for round_, number, _card, own, opponent in in_order:
        theirs = cards[opponent - 1].fixture(round_)
        if theirs is None or number > opponent:
            continue
        sides = [(first_player + number - 1, own.score), (first_player + opponent - 1, theirs.score)]
        if theirs.started and not own.started:
            sides.reverse()
        players = tuple(player for player, _score in sides)
        scores = tuple(score for _player, score in sides if score is not None)
        table = _take_table(own.table, tables_taken.setdefault(round_, set()))
        yield entries.Pair(round_, table, players, starter_known=own.started != theirs.started)
        if scores:
            yield entries.Result(round_, players, scores)


def _take_table(wanted: int | None, taken: set[int]) -> int:
    table = wanted or 0
    if table < 1 or table in taken:
        table = max(taken, default=0) + 1
    taken.add(table)
    return table


def _besides_games(card: Scorecard, player: int) -> Iterator[Entry]:
    for round_, fixture in enumerate(card.fixtures, 1):
        if fixture and fixture.bye:
            yield entries.Bye(round_, player, fixture.bye, fixture.score, waits=fixture.score is None)
    for round_, spread in enumerate(card.penalties, 1):
        if spread:
            yield entries.Penalty(round_, player, spread)
    if card.withdrawn:
        yield entries.Withdraw(player)
