"""Telling the director that a correction has changed who belongs in a final."""

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Remedy
from scorekeeper.language import _
from scorekeeper.store import tournaments
from scorekeeper.tournament.qualifying import WrongFinal, wrong_finals
from scorekeeper.tournament.stages import finals
from scorekeeper.tournament.state import Event


def finalist_notices(club: ClubFile, before: Event | None = None) -> list[Notice]:
    """The notices on wrong finals in the club's tournament as it is stored now. Whatever changes a result gives these.

    `before` is the tournament before a change that pairs nothing. If it has no final, nothing has to be read again.
    """
    if before and not finals(before.tables):
        return []
    number = club.tournament
    return notices_on_finals(tournaments.load_event(club.db, number)) if number else []


def notices_on_finals(event: Event) -> list[Notice]:
    """A notice on each final whose players are no longer the best, with the way to pair it again."""
    return [_notice(event, final) for final in wrong_finals(event)]


def _notice(event: Event, final: WrongFinal) -> Notice:
    missing = event.names(player for player in final.qualified if player not in final.seated)
    extra = event.names(player for player in final.seated if player not in final.qualified)
    if missing:
        message = _("The finalists have changed. By the standings, the final is for {missing} in place of {extra}.")
    else:
        message = _("The order of the finalists has changed, so they sit at the wrong tables. It is now: {order}.")
    order = "; ".join(event.names(final.qualified))
    message = message.format(missing="; ".join(missing), extra="; ".join(extra), order=order)
    if len(event.divisions) > 1:
        message = f"{_('Division')} {final.division}: {message}"
    remedy = Remedy("replay-final" if final.has_begun else "pair-final-again", len(final.seated))
    return Notice("pairing", message, None if event.closed else remedy)
