"""What a director, or the word judge, does from a page. A tap that reaches the file twice counts once."""

from collections.abc import Callable, Sequence

from scorekeeper.club.hall.access_keys import Scope
from scorekeeper.club.hall.director_overview import rounds_paired
from scorekeeper.club.hall.live_file import LiveFile
from scorekeeper.club.hall.sent_results import WaitingAnswer
from scorekeeper.club.notices import Notice
from scorekeeper.club.words import Verdict
from scorekeeper.language import _
from scorekeeper.tournament.check_in import CheckInAnswer


def once(live_file: LiveFile, request: str, decide: Callable[[], list[Notice]]) -> list[Notice]:
    """Make a call of the club. If this request was carried out before, return the notices that it got then."""
    notices = live_file.once(request, decide, list[Notice])
    live_file.changed()
    return notices


def pair_next(
    live_file: LiveFile,
    seen: int,
    after_round: int | None = None,
    waiting: WaitingAnswer | None = None,
    not_checked_in: CheckInAnswer | None = None,
) -> list[Notice]:
    """Pair a round, unless `rounds_paired` is no longer what was `seen`. Raises as `Rounds.pair` does.

    The result is not stored under a request's name, because the file is not locked while a large field is paired.
    """
    live_file.changed()
    if rounds_paired(live_file.event(live_file.tournament or 0)) != seen:
        return [Notice("known", _("The pairings have changed meanwhile, so nothing more was paired."))]
    paired = live_file.club.rounds.pair(after_round=after_round, waiting=waiting, not_checked_in=not_checked_in)
    live_file.changed()
    return [Notice("stored", _("Round {round} is paired.", round=paired.round)), *paired.notices]


def judge(live_file: LiveFile, request: str, words: Sequence[str], lexicon: str | None) -> Verdict:
    """Rule on a challenge, and keep the ruling once. Raises as `Words.judge` does."""
    # The list is chosen without the words, so that it is the one in the page's heading.
    verdict = live_file.club.words.judge(words, live_file.club.words.lexicon(lexicon))
    live_file.once(request, lambda: live_file.club.words.keep(verdict), type(None))
    return verdict


def replace_key(live_file: LiveFile, scope: Scope | None) -> None:
    """Withdraw the key of one scope, or with None all keys."""
    live_file.club.keys.replace(scope)
    live_file.changed()
