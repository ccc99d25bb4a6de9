"""Storing a tournament from another laptop or another program."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.club.amending import enter
from scorekeeper.club.club import Club
from scorekeeper.club.importing.options import Resembles, Resembling
from scorekeeper.club.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.store import glances, logs, tournaments
from scorekeeper.store.merging import merge_tournament
from scorekeeper.tournament import versions
from scorekeeper.tournament.entries import FIRST_STEP, Choose, TakeBack, Tournament
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.hall import Event
from scorekeeper.tournament.history import in_words

_MOST_CHANGES_NAMED = 10


def store_merged(tournament: Tournament, club: Club) -> Iterator[Notice]:
    """Join another laptop's steps to ours, and say which were taken back and which contradict others."""
    db = club.db
    known = tournaments.number_of(db, tournament.id)
    before = tournaments.load_event(db, known) if known else None
    if not known and versions.is_foreign(arriving := play_through(tournament)):
        # Two laptops may each have imported a file of the same event.
        foreign = [event for event in Ledger(db).events.values() if versions.is_foreign(event)]
        if alike := _versions_of(arriving, foreign):
            tournament = replace(tournament, version_of=alike[0].tournament.family)
    merged = merge_tournament(db, tournament)
    after = tournaments.load_event(db, merged.number)
    if merged.how == "added":
        yield _added(after)
    elif merged.how == "known":
        yield Notice("known", _("The tournament {name} is here already.", name=after.settings.name))
    else:
        yield Notice("stored", _("The tournament {name} has grown, and is extended.", name=after.settings.name))
    if before and merged.how == "extended":
        yield from _steps_to_mention(before, after)


def _steps_to_mention(before: Event, after: Event) -> Iterator[Notice]:
    old_steps = {entry.step for entry in before.tournament.log}
    reasons = {id(aside.entry): aside.reason for aside in after.set_aside if aside not in before.set_aside}
    for entry, line in in_words(after.tournament):
        if isinstance(entry, TakeBack) and entry.step not in old_steps:
            yield Notice("replaced", line)
        elif id(entry) in reasons:
            message = _('CONFLICT: "{what}" is set aside. {reason}', what=line, reason=reasons[id(entry)])
            yield Notice("conflict", f"{message} {_('If it is right, enter it again.')}")


def offer_as_current(club: Club, number: int) -> Iterator[Notice]:
    """A tournament that arrives becomes current, unless it is closed or another is under way."""
    db = club.db
    current, arrived = glances.current_tournament(db), tournaments.load_event(db, number)
    if current == number or arrived.closed:
        return
    other = tournaments.load_event(db, current) if current else None
    if other and other.under_way and other.tournament.family != arrived.tournament.family:
        message = _("{other} is under way and stays current.", other=other.settings.name)
        yield Notice("not-current", message, Remedy("use-tournament", number))
    else:
        yield from club.tournaments.use(number)


def store_foreign(tournament: Tournament, resembling: Resembling | None, club: Club) -> Iterator[Notice]:
    """tsh and TOU files have no ids, so their results tell whether the event is here already.

    A corrected or grown file is a new version, and counts. Raises Resembles if that would undo what was entered here.
    """
    tournament = replace(tournament, id=logs.id_from(tournament.log))
    event = play_through(tournament)
    for aside in event.set_aside:
        raise Illegal(aside.reason)
    stored = list(Ledger(club.db).events.values())
    same_file = [other for other in stored if other.tournament.id == tournament.id]
    family = _family(same_file[0], stored) if same_file else [] if resembling == "add" else _versions_of(event, stored)
    if not family:
        yield _added(event)
        yield from offer_as_current(club, tournaments.add_tournament(club.db, tournament))
        return
    [counting] = versions.counting(family)
    changes = versions.contradictions(counting, event)
    if counting in same_file or not (
        resembling == "replace" or (_has_news(event, counting, bool(changes)) and not same_file)
    ):
        yield _nothing_new(club, counting, is_the_file=counting in same_file or not changes)
        return
    loses_results = versions.result_count(event) < versions.result_count(counting)
    if not resembling and (loses_results or (changes and _was_amended(counting))):
        message = _("This is another version of {name}, and it lacks or contradicts results that are stored.")
        raise Resembles(" ".join([message.format(name=counting.settings.name), *changes[:_MOST_CHANGES_NAMED]]))
    number = merge_tournament(club.db, replace(tournament, version_of=counting.tournament.family)).number
    enter(club, tournaments.load_event(club.db, number), [Choose()])
    message = _("This is another version of {name}. It is kept as number {number}, and counts from now on.")
    yield Notice("replaced", message.format(name=counting.settings.name, number=number))
    yield from (Notice("replaced", change) for change in changes)
    yield from offer_as_current(club, number)


def _family(event: Event, stored: Sequence[Event]) -> list[Event]:
    return [other for other in stored if other.tournament.family == event.tournament.family]


def _versions_of(event: Event, stored: Sequence[Event]) -> list[Event]:
    return next((_family(other, stored) for other in stored if versions.same_event(other, event)), [])


def _was_amended(event: Event) -> bool:
    """Whether anything was entered here, which a file would not know of."""
    return any(entry.step != FIRST_STEP and not isinstance(entry, Choose) for entry in event.tournament.log)


def _has_news(event: Event, counting: Event, contradicts: bool) -> bool:
    """A file that was exported from here, or saved before a later one, has none."""
    if contradicts or versions.games_in(event) - versions.games_in(counting):
        return True
    if versions.result_count(event) < versions.result_count(counting):
        return False
    return len(event.tables) > len(counting.tables) or not (
        _was_amended(counting) or versions.says_the_same(event, counting)
    )


def _nothing_new(club: Club, counting: Event, *, is_the_file: bool) -> Notice:
    name, number = counting.settings.name, tournaments.number_of(club.db, counting.tournament.id)
    if is_the_file:
        return Notice("known", _("The tournament {name} is here already.", name=name))
    message = _("This version of {name} is here already, but number {number} counts.", name=name, number=number)
    return Notice("known", message, Remedy("replace-record"))


def _added(event: Event) -> Notice:
    message = _("The tournament {name} is added (players: {players}, rounds: {rounds}).")
    return Notice(
        "stored", message.format(name=event.settings.name, players=len(event.players), rounds=event.last_paired)
    )
