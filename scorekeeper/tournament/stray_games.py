"""Putting a play-off right after a corrected result has left games that do not belong in its bracket."""

from scorekeeper.errors import Remedy
from scorekeeper.tournament.bracket import Bracket, Match
from scorekeeper.tournament.entries import NewTable, Seat
from scorekeeper.tournament.state import Event


def remedy_for_strays(event: Event, bracket: Bracket) -> Remedy:
    """Return the least that must be done about a bracket's stray games."""
    round_ = bracket.stray_games[0].round
    division = _division_of(event, bracket)
    later_tables = [table for table in event.tables if table.round >= round_ and table.division == division]
    if not any(table.scores or table.recorded for table in later_tables):
        return Remedy("pair-stage-again", round_)
    if unseated := _unseated_matches(event, bracket):
        return Remedy("seat-match", round_, tuple(event.names(bracket.next_game(unseated[0]))))
    return Remedy("replay-stage", round_)


def in_place_of_strays(event: Event, bracket: Bracket, match: Match) -> Seat | None:
    """Return the entry that gives the stray games' tables to the matches that belong there, this match first.

    The round's other tables stay as they are. The result is None if this match cannot take such a table.
    """
    unseated = _unseated_matches(event, bracket)
    if match not in unseated:
        return None
    strays = bracket.stray_games
    free = [game.table for game in strays]
    tables = []
    for each in sorted(unseated, key=lambda each: each is not match):
        own = [game.table for game in strays if game.table in free and set(game.players) & set(each.players)]
        number = (own or free)[0]
        free.remove(number)
        tables.append(NewTable(number, bracket.next_game(each)))
    moving = [player for game in strays for player in game.players]
    moving += [player for table in tables for player in table.players]
    return Seat(strays[0].round, tuple(dict.fromkeys(moving)), tuple(tables))


def _unseated_matches(event: Event, bracket: Bracket) -> list[Match]:
    """Return the matches that could take the tables of the stray games. There are none once such a game has begun."""
    strays = bracket.stray_games
    last_paired = event.last_paired_in(_division_of(event, bracket))
    if not strays or any(game.has_begun or game.round < last_paired for game in strays):
        return []
    games = [game for match in bracket.matches for game in match.games if game.round == last_paired]
    busy = {player for game in games for player in game.players}
    matches = [each for each in bracket.open_matches if len(each.players) == 2 and not each.games]
    matches = [each for each in matches if not busy.intersection(each.players)]
    return matches[: len(strays)]


def _division_of(event: Event, bracket: Bracket) -> str:
    return event.players[bracket.start.seeds[0]].division
