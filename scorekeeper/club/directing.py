"""What a director, or the word judge, does from a page. A tap that reaches the file twice counts once."""

from collections.abc import Callable, Sequence

from scorekeeper.club.following import Follower
from scorekeeper.club.keys import Door
from scorekeeper.club.notices import Notice
from scorekeeper.club.overview import rounds_paired
from scorekeeper.club.words import Verdict
from scorekeeper.language import _


def once(follower: Follower, request: str, decide: Callable[[], list[Notice]]) -> list[Notice]:
    """Make a call of the club's, or give the notices that this request got before."""
    notices = follower.once(request, decide, list[Notice])
    follower.changed()
    return notices


def pair_next(follower: Follower, seen: int, after_round: int | None = None) -> list[Notice]:
    """Pair a round, unless `rounds_paired` is no longer what was `seen`. Raises as `Rounds.pair` does.

    It has no receipt, since the file is not held while a large field is paired.
    """
    follower.changed()
    if rounds_paired(follower.event(follower.tournament or 0)) != seen:
        return [Notice("known", _("The pairings have changed meanwhile, so nothing more was paired."))]
    paired = follower.club.rounds.pair(after_round=after_round)
    follower.changed()
    return [Notice("stored", _("Round {round} is paired.", round=paired.round)), *paired.notices]


def judge(follower: Follower, request: str, words: Sequence[str], lexicon: str | None) -> Verdict:
    """Rule on a challenge, and keep the ruling once. Raises as `Words.judge` does."""
    verdict = follower.club.words.judge(words, lexicon)
    follower.once(request, lambda: follower.club.words.keep(verdict), type(None))
    return verdict


def replace_key(follower: Follower, door: Door | None) -> None:
    """As `Keys.replace`."""
    follower.club.keys.replace(door)
    follower.changed()
