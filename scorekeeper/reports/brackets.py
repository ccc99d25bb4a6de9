"""A play-off's bracket as people read it: the names of its stages, its rows, and its tree in parts that fit a page."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.reports.columns import columns_of
from scorekeeper.reports.result_reports import Cells, Report, without_empty_columns
from scorekeeper.tournament.bracket import Bracket, Match
from scorekeeper.tournament.stages import match_title
from scorekeeper.tournament.standings import exact
from scorekeeper.tournament.state import Event, Table

_STAGES_SIDE_BY_SIDE = 3


class SideView(Struct):
    """One player of a match. `scores` are those of its finished games, and null for a game that was not played."""

    name: str
    seed: int
    wins: float
    spread: int
    scores: list[int | None]
    withdrawn: bool


class MatchView(Struct):
    """One match. A player is null until they are known, and for the missing opponent of a `skipped` match.

    `stage` is counted from 1. `table` is the number of the table at which a game is being played.
    """

    stage: int
    title: str
    players: list[SideView | None]
    winner: str | None
    skipped: bool
    third_place: bool
    table: int | None


class BracketView(Struct):
    """One division's play-off, from `first_round` on. Its matches are listed stage by stage, from the top down."""

    division: str
    first_round: int
    best_of: int
    champion: str | None
    matches: list[MatchView]


class Line(Struct, frozen=True):
    """One side of a match in a drawing. Its texts are empty while the player is not known."""

    seed: str = ""
    name: str = ""
    figure: str = ""
    has_won: bool = False


class Tree(Struct, frozen=True):
    """A part of a bracket that ends in one match. Each column is one stage, and has half the matches of the last."""

    titles: list[str]
    columns: list[list[list[Line]]]
    """The two lines of each match. A skipped match has none."""
    is_decided: bool


class Drawing(Struct, frozen=True):
    """A whole bracket. `summary` says how long a match is, and who the champion is."""

    division: str
    summary: str
    trees: list[Tree]
    has_third_place: bool


def bracket_views(event: Event) -> list[BracketView]:
    """The bracket of each division that has one."""
    return [_view(event, name, bracket) for name in event.divisions if (bracket := event.bracket(name))]


def _view(event: Event, division: str, bracket: Bracket) -> BracketView:
    def name(player: int | None) -> str | None:
        return None if player is None else event.players[player].name

    def side(match: Match, player: int) -> SideView:
        tables = [event.seats[game.round, player] for game in match.finished_games]
        scores = [(table.scores or {}).get(player) for table in tables if isinstance(table, Table)]
        wins, has_retired = exact(match.wins(player)), player in bracket.entrants.retired
        seed = bracket.seeds[player]
        return SideView(event.players[player].name, seed, wins, match.spread(player), scores, has_retired)

    matches = [
        MatchView(
            match.stage + 1,
            match_title(bracket, match),
            [None if player is None else side(match, player) for player in match.sides],
            name(match.winner),
            match.is_skipped,
            match.for_third_place,
            next((game.table for game in match.games if not game.wins), None),
        )
        for match in bracket.matches
    ]
    start = bracket.start
    return BracketView(division, start.round, start.best_of, name(bracket.stages[-1][0].winner), matches)


def drawing(view: BracketView) -> Drawing:
    """The bracket in trees of up to three stages. The last tree ends in the final, unless third place is played for."""
    last = view.matches[-1].stage
    stages = [[each for each in view.matches if each.stage == n and not each.third_place] for n in range(1, last + 1)]
    ends = range(last, 0, -_STAGES_SIDE_BY_SIDE)
    trees = [tree for end in reversed(ends) for tree in _trees(view, stages[max(0, end - _STAGES_SIDE_BY_SIDE) : end])]
    trees += _trees(view, [[match for match in view.matches if match.third_place]])
    summary = [_("Best of {count}", count=view.best_of)] * (view.best_of > 1)
    summary += [_("Champion: {name}", name=view.champion)] if view.champion else []
    if given_up := [name for match in view.matches if (name := _given_up_by(view, match))]:
        summary.append(_("Gave up a match: {names}", names="; ".join(dict.fromkeys(given_up))))
    return Drawing(view.division, " · ".join(summary), trees, view.matches[-1].third_place)


def _given_up_by(view: BracketView, match: MatchView) -> str | None:
    """Return the name of the player who lost this match by leaving, before its games had decided it."""
    one, other = match.players
    if not (one and other and match.winner):
        return None
    winner, loser = (one, other) if one.name == match.winner else (other, one)
    games_left = view.best_of - len(loser.scores)
    return loser.name if loser.withdrawn and games_left and winner.wins - loser.wins <= games_left else None


def _trees(view: BracketView, stages: Sequence[Sequence[MatchView]]) -> Iterator[Tree]:
    for index, end in enumerate(stages[-1]):
        sizes = [len(stage) // len(stages[-1]) for stage in stages]
        columns = [stage[index * size : (index + 1) * size] for stage, size in zip(stages, sizes)]
        if not end.skipped:
            lines = [[_lines(view, match) for match in column] for column in columns]
            yield Tree([column[0].title for column in columns], lines, end.winner is not None)


def _lines(view: BracketView, match: MatchView) -> list[Line]:
    if match.skipped:
        return []
    return [
        Line(str(side.seed), side.name, _figure(view, match, side), side.name == match.winner) if side else Line()
        for side in match.players
    ]


def _figure(view: BracketView, match: MatchView, side: SideView) -> str:
    """The score of a single game, or the games won of several. A dash stands for a match that was not played."""
    if side.scores and view.best_of > 1:
        return f"{int(side.wins) or ''}½" if side.wins % 1 else str(side.wins)
    if side.scores and side.scores[0] is not None:
        return str(side.scores[0])
    return "–" if match.winner not in (None, side.name) else ""


def bracket_report(event: Event) -> Report:
    """A row for each match whose players are known. It has no rows if there is no play-off."""
    columns = columns_of("division", "stage")
    for number in (1, 2):
        columns |= {f"seed_{number}": _("Seed"), f"name_{number}": _("Name"), f"wins_{number}": _("Wins")}
    columns |= {"games": _("Games")} | columns_of("winner")
    rows: list[Cells] = []
    for view in bracket_views(event):
        for match in view.matches:
            one, other = match.players
            if one and other:
                games = "; ".join(_("forfeit") if a is None else f"{a}–{b}" for a, b in zip(one.scores, other.scores))
                sides: Cells = [one.seed, one.name, one.wins, other.seed, other.name, other.wins]
                rows.append([view.division, match.title, *sides, games or None, match.winner])
    return without_empty_columns(_("Bracket"), columns, rows)
