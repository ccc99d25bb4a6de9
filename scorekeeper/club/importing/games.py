"""Storing a log, a score sheet or a typed game, once however often it is imported."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.findings import WRONG_NUMBERS, Audited
from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.importing.options import Resembling
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import Resembles
from scorekeeper.errors import Remedy, located
from scorekeeper.formats.gcg.writing import OWN_ID
from scorekeeper.game.entries import OnSheet
from scorekeeper.game.record import Game
from scorekeeper.game.versions import preference_for, reseated, resemble, tiles_by_play
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.store import games, logs
from scorekeeper.store.database import Database
from scorekeeper.store.merging import merge_game
from scorekeeper.store.summaries import Summary, mark_superseded, summarise


class WrittenGame(Struct, frozen=True):
    """A game that was read from a file, with what is wrong in its numbers."""

    game: Game
    summary: Summary
    findings: Sequence[Notice]

    def added_as(self, number: int) -> list[Notice]:
        """What to say once it is stored."""
        notices = [added(self.game, number), *self.findings]
        if not self.summary.finished:
            notices.append(Notice("not-counted", _("It has no ending, so it stays open and does not count yet.")))
        return notices


def added(game: Game, number: int) -> Notice:
    """That a game is new here."""
    return Notice("stored", _("Game {number} is added: {players}.", number=number, players=", ".join(game.players)))


def written_game(read: Audited, source: str) -> WrittenGame:
    """Its id comes from its content, so that the same game under another file name is still the same."""
    moves = [replace(entry, line=None) if isinstance(entry, OnSheet) else entry for entry in read.game.log]
    game = replace(read.game, source=source, id=logs.id_from(read.game.rules.name, read.game.players, moves))
    wrong = [finding for finding in read.findings if finding.kind in WRONG_NUMBERS]
    notices = [Notice("finding", located(finding.message, source, finding.line)) for finding in wrong]
    return WrittenGame(game, summarise(game, read.state), notices)


def store_written(written: WrittenGame, resembling: Resembling | None, club: ClubFile) -> Iterator[Notice]:
    """Raises Resembles if it would change a stored game's result, or count beside one much like it, unasked."""
    db, game = club.db, written.game
    if number := games.number_of(db, game.id):
        yield from _known(db, number, resembling)
        return
    match = None if resembling == "add" else _most_alike(db, written)
    if match is None:
        yield from written.added_as(games.add_record(db, game))
        return
    stored, summary = match
    same_plays = tiles_by_play(stored) == tiles_by_play(game)
    same_result = summary.finished == written.summary.finished and _scores(summary) == _scores(written.summary)
    if same_plays and (same_result or _is_export_of(game, stored)) and not resembling:
        message = _("Game {number} is here already, with the same plays.", number=summary.number)
        yield Notice("known", message, Remedy("replace-record"))
        return
    has_grown = not summary.finished and _begins_with(tiles_by_play(game), tiles_by_play(stored))
    if not (resembling or has_grown):
        message = _("This is much like game {number} ({scores}).", number=summary.number, scores=_scoreline(summary))
        raise Resembles(message)
    yield from _replace(db, stored, summary, written)


def _known(db: Database, number: int, resembling: Resembling | None) -> Iterator[Notice]:
    """The very same file again. If its record was set aside, it stays so unless it is to replace the others."""
    game = games.load_game(db, number)
    counting = [summary.number for summary in _records(db, game) if summary.counts]
    if number in counting:
        yield Notice("known", _("Game {number} is here already.", number=number))
    elif resembling == "replace":
        games.decide(db, number, preference_for(game))
        yield Notice("replaced", _("Game {number} is here already, and now counts again.", number=number))
    else:
        message = _("Game {number} is here already, but it is set aside.", number=number)
        yield Notice("known", message, Remedy("prefer-game", number))


def _records(db: Database, game: Game) -> list[Summary]:
    return mark_superseded([games.replayed_summary(db, number) for number in games.versions(db, game)])


def _most_alike(db: Database, written: WrittenGame) -> tuple[Game, Summary] | None:
    """The record that counts of the stored game that resembles this one, one with the same plays first."""
    numbers = games.related(db, written.summary)
    if exported := games.number_of(db, _exported_id(written.game)):
        numbers.append(exported)
    candidates = [games.load_game(db, number) for number in reversed(numbers)]
    alike = [game for game in candidates if resemble(game, written.game) or _is_export_of(written.game, game)]
    if not alike:
        return None
    plays = tiles_by_play(written.game)
    records = _records(db, max(alike, key=lambda game: tiles_by_play(game) == plays))
    summary = max(records, key=lambda record: record.counts)
    return games.load_game(db, summary.number), summary


def _exported_id(game: Game) -> str:
    owner, _space, game_id = dict(game.pragmas).get("id", "").partition(" ")
    return game_id if owner == OWN_ID else ""


def _is_export_of(game: Game, stored: Game) -> bool:
    """Our own GCG has the computed scores and the players' latest names, so only its id and its plays tell."""
    return _exported_id(game) == stored.id and len(game.players) == len(stored.players)


def _begins_with(plays: Sequence[str], beginning: Sequence[str]) -> bool:
    return plays[: len(beginning)] == beginning


def _scores(summary: Summary) -> dict[str, int]:
    return {folded(score.name): score.official for score in summary.scores}


def _scoreline(summary: Summary) -> str:
    return scoreline([score.name for score in summary.scores], [score.official for score in summary.scores])


def _replace(db: Database, stored: Game, summary: Summary, written: WrittenGame) -> Iterator[Notice]:
    """The stored record is extended if the new one runs on from it. Otherwise it is kept, and set aside."""
    seating = stored.seating and reseated(stored.seating, stored.players, written.game.players)
    merged = merge_game(db, replace(written.game, version_of=stored.family, seating=seating, started=stored.started))
    if merged.number != summary.number or not summary.counts:
        games.decide(db, merged.number, preference_for(games.load_game(db, merged.number)))
    if merged.number == summary.number:
        grown, known = _("Game {number} has grown, and is extended."), _("Game {number} is here already.")
        yield Notice("stored", (known if merged.how == "known" else grown).format(number=merged.number))
        yield from written.findings
    else:
        yield from written.added_as(merged.number)
        message = _("It replaces game {number} ({scores}).", number=summary.number, scores=_scoreline(summary))
        yield Notice("replaced", message)
