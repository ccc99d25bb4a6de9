"""The command `record`."""

from pathlib import Path

import click

from scorekeeper.cli.hints import with_hint
from scorekeeper.cli.options import examples, lexicon_option, rules_option, tournament_option
from scorekeeper.cli.questions import answered
from scorekeeper.cli.recorder.piped import record_piped
from scorekeeper.cli.terminal import (
    at_keyboard,
    piped_lines,
    tell,
    warn,
    working,
)
from scorekeeper.club.club import Club
from scorekeeper.club.finalists import finalist_notices
from scorekeeper.club.photos import is_photo, refuse_unconfirmed
from scorekeeper.club.recording.new_game import Opening
from scorekeeper.club.recording.recording import Recording, players_in
from scorekeeper.club.rule_files import named_rules
from scorekeeper.errors import Illegal, Remedy, ScorekeeperError
from scorekeeper.game.placement import Squares
from scorekeeper.game.record import seat_players
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.state import Table


@click.command(
    help=_(
        "Record a game as it is played, with the players in turn order. Whatever is missing is asked for. "
        "Every entry is stored before it is answered. Entries can also come through a pipe, one a line."
    ),
    epilog=examples("record", "record --rules german-8 Anna Björn", "record --game 3", "record --table 2"),
)
@rules_option
@lexicon_option
@click.option("--game", "number", type=int, metavar="N", help=_("Go on with this game."))
@click.option("--table", type=int, metavar="T", help=_("Record this table of the current round."))
@click.option("--round", "round_", type=int, metavar="R", help=_("The round, if not the current one."))
@click.option("--board", type=Path, metavar="FILE", help=_("Join a game under way, from a board file or a photo."))
@click.option("--division", metavar="D", help=_("The division, where several have a table of that number."))
@tournament_option
@click.argument("players", nargs=-1)
@click.pass_obj
def record(
    club: Club,
    rules: str | None,
    lexicon: str | None,
    number: int | None,
    table: int | None,
    round_: int | None,
    board: Path | None,
    division: str | None,
    players: tuple[str, ...],
) -> None:
    names_a_game = number is not None or table is not None
    resumes_with_changes = number is not None and (lexicon or table)
    if (names_a_game and (rules or players)) or resumes_with_changes:
        raise ScorekeeperError(_("That game has its rules and players already. Give --game or --table alone."))
    if board and not at_keyboard():
        refuse_unconfirmed(board)
    lines = piped_lines()
    if number is not None:
        recording = club.games.resume(number)
    elif table is not None:
        recording = answered(club.games.record_table, number=table, round_=round_, lexicon=lexicon, division=division)
    else:
        opening = Opening(named_rules(rules) if rules else None, _named(players))
        if at_keyboard():
            recording = _asked_for(club, opening, lexicon, board)
        else:
            rule_set, names = opening.completed(lines)
            recording = club.games.record(rule_set, *names, lexicon=lexicon, board=board)
            if waiting := club.games.waiting_table(names):
                warn(with_hint(_paired_at(waiting), Remedy("attach-game", recording.number)))
    if board and names_a_game:
        _set_up(club, recording, board)
    if at_keyboard():
        from scorekeeper.cli.recorder.prompt import Prompt

        Prompt(recording).run()
    else:
        record_piped(recording, lines)
    if recording.number and recording.state.finished:
        tell(club.duplicates.about(recording.number), warnings=("finding", "known"))
    if recording.game.seating:
        tell(finalist_notices(club))


def _named(players: tuple[str, ...]) -> tuple[str, ...]:
    """Return the players that the arguments name. One argument may hold all the names, with commas."""
    if len(players) == 1 and "," in players[0]:
        return players_in(players[0])
    return seat_players(players) if players else ()


def _asked_for(club: Club, opening: Opening, lexicon: str | None, board: Path | None) -> Recording:
    from scorekeeper.cli.keyboard import agrees
    from scorekeeper.cli.recorder.game_setup import ask_players, ask_rules

    if not (opening.rules or opening.players or board) and (number := club.games.last_open()):
        recording = club.games.resume(number)
        question = _("Game {number} ({players}) is not finished. Go on with it?")
        if agrees(question.format(number=number, players=", ".join(recording.game.players)), default=True):
            return recording
    # Where the players are given, their table may make the question for the rules needless.
    rules = opening.rules or (None if opening.players else ask_rules())
    players = opening.players or ask_players()
    table = club.games.waiting_table(players)
    if table and agrees(f"{_paired_at(table)} {_('Is this their tournament game?')}", default=True):
        recording = club.games.record_table(table.number, table.round, lexicon, players, division=table.division)
        if board:
            _set_up(club, recording, board)
        return recording
    rules = rules or ask_rules()
    position = _position(club, board, rules, lexicon) if board else None
    return club.games.record(rules, *players, lexicon=lexicon, board=position)


def _set_up(club: Club, recording: Recording, board: Path) -> None:
    if recording.state.begun:
        # Said before a photo is gone through square by square.
        raise Illegal(_("A position can be set up only before the first turn."))
    lexicon = recording.lexicon.name if recording.lexicon else None
    recording.set_up(_position(club, board, recording.state.rules, lexicon))


def _position(club: Club, board: Path, rules: RuleSet, lexicon: str | None) -> Path | Squares:
    """Return a board file as it is, or a photo's tiles as the recorder confirms them."""
    if not is_photo(board):
        return board
    from scorekeeper.cli.recorder.late_start import confirmed_position

    with working(_("Reading the photo")):
        scanned = club.games.scan(board, rules, lexicon)
    return confirmed_position(scanned)


def _paired_at(table: Table) -> str:
    return _("These players are paired at table {table} in round {round}.", table=table.number, round=table.round)
