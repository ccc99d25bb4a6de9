"""A result that is typed for the ladder, outside any tournament."""

from datetime import date

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.stored_games import Played, StoredGames
from scorekeeper.club.importing.name_matching import KnownNames, alike_names
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import (
    PerhapsCorrected,
    PerhapsKnown,
    question_scores,
)
from scorekeeper.club.tournament_log import current_event
from scorekeeper.errors import Illegal, Remedy, Unreadable
from scorekeeper.formats.typed.results import TypedSlip
from scorekeeper.game.entries import Signed
from scorekeeper.game.record import seat_players
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.rules.loading import preset
from scorekeeper.store import logs


def enter_casual(
    club: ClubFile, slip: TypedSlip, day: date, *, confirmed: bool, new: bool, corrects: bool
) -> list[Notice]:
    """See `Results.casual`."""
    if slip.table is not None:
        raise Unreadable(_("Write a result like this: Anna 412 Ben 377"))
    typed, scores = seat_players(slip.names), logs.storable(Signed(tuple(slip.scores)), Signed).scores or ()
    event = current_event(club) if club.tournament else None
    rules = event.tournament.rules if event else preset("english")
    if not confirmed:
        question_scores(rules, scores)
    with club.db.writing():
        stored = StoredGames(club.db)
        known = KnownNames([*stored.names, *(event.names(event.players) if event else ())])
        names = seat_players([_full_name(name, known, new=new) for name in typed])
        result = Played(names, scores, date.isoformat(day))
        earlier = _of_that_day(stored, result)
        if corrects:
            return _correct(stored, result, earlier)
        same = stored.take_same(result)
        if same and not (new or same.is_void):
            raise PerhapsKnown(_("This result is stored already. {game}.", game=same.in_words))
        if earlier and earlier.shares_a_score(result) and not new:
            message = _("This is much like a stored result. {game}.", game=earlier.in_words)
            raise PerhapsCorrected(message) if earlier.game else PerhapsKnown(message)
        [number] = stored.add([result], rules, imported=False)
    notices = [_stored_as(number, result)]
    if earlier and earlier.game and not new:
        message = _("Their earlier game of that day counts too. {game}.", game=earlier.in_words)
        notices.append(Notice("stored", message, Remedy("void-game", earlier.game.number)))
    newcomers = [name for name in names if folded(name) not in known.names]
    if newcomers and known.names:
        notices.append(Notice("stored", _("New on the ladder: {names}.", names="; ".join(newcomers))))
    return [*notices, *alike_names(newcomers, known.names.values())]


def _stored_as(number: int, result: Played) -> Notice:
    scores = scoreline(result.names, result.scores)
    return Notice("stored", f"{_('Game {number}', number=number)}: {scores} ({result.day})")


def _of_that_day(stored: StoredGames, result: Played) -> Played | None:
    """Of these players' games on the result's day, the latest that shares a score with it, or else the latest."""
    day, that_day = result.day or "", []
    for game in stored.left_over:
        if game.players == result.players and (stored.is_during(game.seat[0], day) if game.seat else game.day == day):
            that_day.append(game)
    return max(reversed(that_day), key=result.shares_a_score, default=None)


def _correct(stored: StoredGames, result: Played, earlier: Played | None) -> list[Notice]:
    if earlier is None:
        raise Illegal(_("These players have no casual game on {date} to correct.", date=result.day))
    if earlier.game is None:
        raise Illegal(_("This is a tournament's game. {game}.", game=earlier.in_words))
    old = stored.correct(earlier.game, result, earlier.twin)
    return [_stored_as(earlier.game.number, result), Notice("replaced", _("This replaces {scores}.", scores=old))]


def _full_name(typed: str, known: KnownNames, *, new: bool) -> str:
    """Ann may be short for Anna Berg, or somebody else, so only a whole word is taken without asking."""
    fitting = known.fitting(typed)
    if len(fitting) > 1:
        raise known.unknown(typed)
    if fitting:
        return fitting[0]
    parts = folded(typed).split()
    longer = [name for key, name in known.names.items() if _begins_words(parts, key.replace(",", " ").split())]
    if longer and not new:
        message = _("'{name}' would be new on the ladder, which has {choices}.")
        raise PerhapsKnown(message.format(name=typed, choices="; ".join(longer[:8])))
    return typed


def _begins_words(parts: list[str], words: list[str]) -> bool:
    return all(any(word.startswith(part.rstrip(".,")) for word in words) for part in parts)
