"""Writing `.t` lines so that tsh comes to the same wins and spread.

tsh knows a round without a game only by its score: more than 0 is a win, less a loss, and 0 is nothing, or half a
win if the config says so.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.formats.scorecard_export import (
    Cards,
    Tell,
    cards_of,
    cards_to_rate,
    tell_lost_byes,
    tell_lost_ranking,
    tell_of,
    tell_renamed,
    untold,
    with_byes_ahead,
)
from scorekeeper.formats.scorecards import Fixture
from scorekeeper.formats.tsh.reading import NAME_ID, RATING
from scorekeeper.language import _
from scorekeeper.names import printable, tidy
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.entries import Player
from scorekeeper.tournament.outcomes import outcomes
from scorekeeper.tournament.stages import finalists, play_off_stage
from scorekeeper.tournament.state import Event

_NAMESAKE_NUMBER = re.compile(r" \([0-9]+\)$")
_START_CODES = {True: 1, False: 2, None: 4}


def write_t(event: Event, *divisions: str, tell: Tell = untold) -> str:
    """Write a `.t` file without a config. Several divisions get headers.

    Raises ScorekeeperError for a table of more than two.
    """
    writer = LineWriter(event, zero_is_half=event.settings.zero_byes == "half", byes_tie=event.settings.byes_tie)
    cards = {name: cards_of(event, name) for name in divisions}
    text = _lone_file(writer, cards, tell, headers=len(divisions) != 1)
    with_tables = [number for own in cards.values() for number in own if event.players[number].fixed_table]
    tell_of(tell, _("Without config.tsh, these players have no fixed table: {names}"), event, with_tables)
    return text


def write_naspa(event: Event, tell: Tell = untold, divisions: Iterable[str] | None = None) -> str:
    """Write NASPA's submission file for these divisions, or for all. It lists only players who have had a round.

    Raises ScorekeeperError if nobody has, or for a table of more than two.
    """
    cards = cards_to_rate(event, dict.fromkeys(event.divisions if divisions is None else divisions))
    return _lone_file(LineWriter(event, zero_is_half=False, byes_tie=False), cards, tell, headers=True)


def _lone_file(writer: "LineWriter", divisions: Mapping[str, Cards], tell: Tell, *, headers: bool) -> str:
    text = ""
    for name, cards in divisions.items():
        if headers:
            text += f"#division {printable(name)}\n"
        text += writer.lines(cards)
    writer.tell_changes(tell)
    tell_lost_ranking(tell, writer.event, has_caps=False, orders=[("wins", "spread")])
    if writer.tied_by_config:
        sentence = _("Without config.tsh, these players' byes do not count as half a win: {names}")
        tell_of(tell, sentence, writer.event, writer.tied_by_config)
    return text


class LineWriter:
    """Writes the players' lines, for a config under which a bye of 0, or every bye, may be half a win."""

    def __init__(self, event: Event, *, zero_is_half: bool, byes_tie: bool) -> None:
        self.event, self._zero_is_half, self._byes_tie = event, zero_is_half, byes_tie
        self._penalties: dict[int, Counter[int]] = defaultdict(Counter)
        for penalty in event.penalties:
            self._penalties[penalty.number][penalty.round] += penalty.spread
        self.tied_by_config: list[int] = []
        self.with_gaps: list[int] = []
        self._lost_byes: list[int] = []
        self._evened_out: list[int] = []
        self._estimated: list[int] = []
        self._names: list[tuple[str, str]] = []

    def put_caps_in_penalties(self) -> None:
        """Write what the caps take off as penalties, for caps that the config cannot hold."""
        for outcome in outcomes(self.event):
            self._penalties[outcome.player][outcome.round] += round(outcome.spread)
        for outcome in outcomes(self.event, capped=False):
            self._penalties[outcome.player][outcome.round] -= round(outcome.spread)

    def lines(self, cards: Cards) -> str:
        """Write the lines of one division."""
        self._lost_byes += with_byes_ahead(self.event, cards)
        return "".join(self._line(number, fixtures) for number, fixtures in cards.items())

    def tell_changes(self, tell: Tell) -> None:
        """Tell how the lines that were written so far differ from the tournament."""
        tell_renamed(tell, self._names)
        sentence = _("These players are written as unrated, since their ratings are only our estimates: {names}")
        tell_of(tell, sentence, self.event, self._estimated)
        tell_lost_byes(tell, self.event, self._lost_byes)
        sentence = _("tsh goes by a bye's score, so that is changed, and a penalty keeps the spread right for: {names}")
        tell_of(tell, sentence, self.event, self._evened_out)
        sentence = _("tsh would count a missed round as half a win, so it is left unpaired for: {names}")
        tell_of(tell, sentence, self.event, self.with_gaps)
        sentence = _("tsh counts a final as one more round, so it may rank these players otherwise: {names}")
        tell_of(tell, sentence, self.event, finalists(self.event.tables))
        sentence = _("tsh counts a play-off as more rounds, so it may rank these players otherwise: {names}")
        in_a_play_off = (player for table in play_off_stage(self.event.tables).tables for player in table.players)
        tell_of(tell, sentence, self.event, in_a_play_off)

    def _line(self, number: int, fixtures: Sequence[Fixture]) -> str:
        player = self.event.players[number]
        name, extra = _name(player.name), dict(player.extra)
        self._names.append((player.name, name))
        if name_id := extra.pop(NAME_ID, None):
            # The id tells namesakes apart, so they need no number of ours.
            name = f"{_name(_NAMESAKE_NUMBER.sub('', player.name))}:{printable(name_id)}"
        if player.rating_is_estimate:
            self._estimated.append(number)
        opponents: list[int | None] = [fixture.opponent or 0 for fixture in fixtures]
        scores = [self._bye_score(number, each, fixtures) if each.bye else each.score for each in fixtures]
        for index, fixture in enumerate(fixtures):
            if self._zero_is_half and fixture.bye == "absent":
                opponents[index] = scores[index] = None
                self.with_gaps.append(number)
        tables = [fixture.table or 0 for fixture in fixtures]
        starts = [0 if fixture.bye else _START_CODES[fixture.started] for fixture in fixtures]
        # Some readers find the end of a name by the two spaces after it.
        parts = [f"{name:<23}  {_rating(player):>4}{_listed(opponents)}", re.sub("( 00)+$", "", _listed(scores))]
        parts += [f" board{_listed(tables)}", f" p12{_listed(starts)}"]
        if player.career_games is not None:
            parts.append(f" lifeg {player.career_games}")
        if by_round := {round_: spread for round_, spread in self._penalties[number].items() if spread}:
            parts.append(f" penalty{_listed([by_round.get(round_, 0) for round_ in range(1, max(by_round) + 1)])}")
        if number not in self.event.active:
            parts.append(f" off {_spread_while_off(player, fixtures)}")
        details = {"team": player.team, "class": class_of(self.event, number), "memberid": player.member_id}
        ours = {key: re.sub(r"[\\;]", r"\\\g<0>", value) for key, value in details.items() if value}
        # A tournament that release 0.1 stored has its teams and classes in `extra`.
        for key, value in (extra | ours).items():
            parts.append(" " + printable(tidy(f"{key} {value}")))
        return ";".join(parts) + "\n"

    def _bye_score(self, number: int, bye: Fixture, fixtures: Sequence[Fixture]) -> int | None:
        """Choose a bye's score: the nearest to its spread with which tsh counts the bye as we do."""
        if bye.score is None:
            return None
        score = 0
        if bye.bye == "bye":
            score = max(bye.score, 1)
        elif bye.bye == "forfeit":
            score = min(bye.score, -1)
        elif bye.bye == "half" and self._byes_tie and bye.score > 0:
            score = bye.score
        if bye.bye == "half":
            is_held = score > 0 or self._zero_is_half
            (self.tied_by_config if is_held else self._lost_byes).append(number)
        if score != bye.score:
            self._even_out(number, bye.score - score, fixtures)
        return score

    def _even_out(self, number: int, spread: int, fixtures: Sequence[Fixture]) -> None:
        # Not in the bye's own round, where tsh would take a sum of 0 for no result.
        played = (round_ for round_, each in enumerate(fixtures, 1) if each.opponent and each.score is not None)
        if round_ := next(played, None):
            self._penalties[number][round_] += spread
            self._evened_out.append(number)
        else:
            self._lost_byes.append(number)


def _name(name: str) -> str:
    """Make a name that tsh can read: no semicolon, no number at its end, no # at its start, and two characters."""
    name = printable(name).replace(";", ",").lstrip("# ")
    return re.sub(r"(?<!\S)([-+.0-9]*[0-9])$", r"(\1)", name).ljust(2, ".")


def _rating(player: Player) -> str:
    """Write a rating as it was read, unless it has changed. An estimate of ours is written as unrated."""
    if player.rating_is_estimate:
        return "0"
    written = RATING.fullmatch(player.written_rating or "")
    rating = str(player.rating or 0)
    return written[0] if written and written[1] == rating else rating


def _spread_while_off(player: Player, fixtures: Sequence[Fixture]) -> int:
    if player.away is None:
        return 0
    came_back = any(fixture.opponent for fixture in fixtures[player.away.since - 1 :])
    return 0 if came_back else player.away.spread


def _listed(numbers: Sequence[int | None]) -> str:
    """Write each number after a space. A number that is not set is written `00`."""
    return "".join(" 00" if number is None else f" {number}" for number in numbers)
