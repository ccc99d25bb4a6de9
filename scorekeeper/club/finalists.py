"""Telling the director that a correction has changed who belongs in a final or a play-off."""

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Remedy
from scorekeeper.language import _
from scorekeeper.store import tournaments
from scorekeeper.tournament.bracket import Bracket
from scorekeeper.tournament.qualifying import WrongFinal, right_seeds, wrong_finals
from scorekeeper.tournament.stages import finals
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.stray_games import remedy_for_strays


def finalist_notices(club: ClubFile, before: Event | None = None) -> list[Notice]:
    """The notices on wrong finals in the club's tournament as it is stored now. Whatever changes a result gives these.

    `before` is the tournament before a change that pairs nothing. With no final or play-off, it is not read again.
    """
    if before and not (finals(before.tables) or before.play_offs):
        return []
    number = club.tournament
    return notices_on_finals(tournaments.load_event(club.db, number)) if number else []


def notices_on_finals(event: Event) -> list[Notice]:
    """A notice on each final or play-off whose players are no longer the right ones, with the way to pair it again."""
    notices = [_notice(event, final) for final in wrong_finals(event)]
    for division in event.play_offs:
        if (bracket := event.bracket(division)) and (found := _wrong_seeds(event, bracket) or _stray(event, bracket)):
            notices.append(_in_division(event, division, *found))
    return notices


def _wrong_seeds(event: Event, bracket: Bracket) -> tuple[str, Remedy] | None:
    if (seeds := right_seeds(event, bracket)) is None:
        return None
    start = bracket.start
    missing = "; ".join(event.names(player for player in seeds if player not in start.seeds))
    extra = "; ".join(event.names(player for player in start.seeds if player not in seeds))
    if missing:
        message = _("The seeds have changed. The play-off is now for {missing} in place of {extra}.")
    else:
        message = _("The seeds have changed. Their order is now: {order}.")
    options = ["--play-off", str(len(start.seeds))]
    options += ["--best-of", str(start.best_of)] * (start.best_of > 1) + ["--third-place"] * start.third_place
    has_begun = any(game.has_begun for match in bracket.matches for game in match.games)
    remedy = Remedy("replay-play-off" if has_begun else "seed-again", start.round, (" ".join(options),))
    return message.format(missing=missing, extra=extra, order="; ".join(event.names(seeds))), remedy


def _stray(event: Event, bracket: Bracket) -> tuple[str, Remedy] | None:
    """The first games that the bracket has no use for. Nothing is said while an earlier result is taken back."""
    if not (stray := bracket.stray_games):
        return None
    round_ = stray[0].round
    if any(game.round < round_ and not game.wins for match in bracket.matches for game in match.games):
        return None
    games = "; ".join(" – ".join(event.names(game.players)) for game in stray if game.round == round_)
    message = _("By the results before round {round}, these games do not belong in the bracket: {games}.")
    return message.format(round=round_, games=games), remedy_for_strays(event, bracket)


def _in_division(event: Event, division: str, message: str, remedy: Remedy) -> Notice:
    if len(event.divisions) > 1:
        message = f"{_('Division')} {division}: {message}"
    return Notice("pairing", message, None if event.closed else remedy)


def _notice(event: Event, final: WrongFinal) -> Notice:
    missing = event.names(player for player in final.qualified if player not in final.seated)
    extra = event.names(player for player in final.seated if player not in final.qualified)
    if missing:
        message = _("The finalists have changed. By the standings, the final is for {missing} in place of {extra}.")
    else:
        message = _("The order of the finalists has changed, so they sit at the wrong tables. It is now: {order}.")
    order = "; ".join(event.names(final.qualified))
    message = message.format(missing="; ".join(missing), extra="; ".join(extra), order=order)
    remedy = Remedy("replay-final" if final.has_begun else "pair-final-again", len(final.seated))
    return _in_division(event, final.division, message, remedy)
