"""The scores and totals that were written down and are wrong."""

from collections.abc import Iterable, Iterator

from scorekeeper.audit.miscounts import causes
from scorekeeper.audit.recount.doubts import only_probable, rests_on_a_guess
from scorekeeper.game.entries import OnSheet, Play, TilePoints, Unplaced
from scorekeeper.game.state import Finding, GameState, Turn
from scorekeeper.game.wording import described, square_of, word_written
from scorekeeper.language import _


def wrong_scores(state: GameState, turns: Iterable[Turn]) -> Iterator[Finding]:
    """Yield a finding for each of these turns whose announced score is not the computed one."""
    for turn in turns:
        if turn.announced is None or turn.announced == turn.computed:
            continue
        if turn.words and isinstance(turn.entry, Play):
            yield _misscored_play(state, turn, turn.entry, turn.announced)
        elif not _takes_back_as_announced(state, turn, turn.announced):
            yield _misscored_other(state, turn)


def wrong_totals(state: GameState) -> Iterator[Finding]:
    """Yield a finding for each written total that is not the one before it plus the written score."""
    running = [0] * len(state.players)
    # After a turn has been corrected, the next written total cannot be expected to follow from it.
    corrected = set()
    # A total is only probably wrong if it follows a score that was not written, but computed from a guess.
    inferred = set()
    for turn in state.turns:
        player, written = turn.player, turn.written_total
        before = running[player]
        score = turn.computed if turn.announced is None else turn.announced
        running[player] = before + score if written is None else written
        if turn.announced is None and state.guesses:
            if isinstance(turn.entry, Unplaced):
                corrected.add(player)
            elif rests_on_a_guess(state, turn):
                inferred.add(player)
        if written is None:
            if not isinstance(turn.entry, OnSheet) or turn.entry.typed:
                corrected.add(player)
        elif player in corrected:
            corrected.remove(player)
        elif written != before + score:
            message = _wrongly_added(state.players[player], written, before, score)
            probable = player in inferred
            yield Finding("addition", message, turn.number, turn.line, written, before + score, probable)
        if inferred and written is not None:
            inferred.discard(player)


def _wrongly_added(name: str, total: int, before: int, score: int) -> str:
    """Return the sentence for a running total that does not follow from the one before it."""
    message = _("{name}'s total is written as {total}, but {before} and {score} make {added}.")
    return message.format(name=name, total=total, before=before, score=score, added=before + score)


def _takes_back_as_announced(state: GameState, turn: Turn, announced: int) -> bool:
    """Return whether a turn takes back a miscounted play with its announced score. That is not a second miscount."""
    if turn.kind != "withdrawn":
        return False
    earlier = (state.turns[index] for index in reversed(range(turn.number)))
    play = next(
        other
        for other in earlier
        if other.withdrawn and other.player == turn.player and other.computed == -turn.computed
    )
    return play.announced == -announced


def _misscored_other(state: GameState, turn: Turn) -> Finding:
    message = _(
        "{name} wrote {announced} for '{what}', which scores {computed}.",
        name=state.players[turn.player],
        announced=turn.announced,
        what=described(state.rules, turn),
        computed=turn.computed,
    )
    probable = isinstance(turn.entry, TilePoints) and rests_on_a_guess(state, turn)
    if probable:
        message += " " + only_probable()
    return Finding("score", message, turn.number, turn.line, turn.announced, turn.computed, probable)


def _misscored_play(state: GameState, turn: Turn, play: Play, announced: int) -> Finding:
    sentences = [
        _(
            "{name} announced {announced} for {word} at {square}, which scores {computed}.",
            name=state.players[turn.player],
            announced=announced,
            word=word_written(turn.words[0]),
            square=square_of(state.rules, turn),
            computed=turn.computed,
        )
    ]
    # Among written records, only a program's log has racks. A log never says what a failed challenge costs.
    is_logged = not play.typed and play.rack is not None
    likely = causes(state.rules, turn.words, play.tiles, announced, logged=is_logged)
    if likely:
        sentences.append(likely[0])
    if len(likely) > 1:
        sentences.append(_("Or: {cause}", cause=likely[1]))
    probable = rests_on_a_guess(state, turn)
    if probable:
        sentences.append(only_probable())
    return Finding("score", " ".join(sentences), turn.number, turn.line, announced, turn.computed, probable)
