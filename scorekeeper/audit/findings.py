"""Comparing what was written down with what the replay gives."""

from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from scorekeeper.audit.miscounts import causes
from scorekeeper.game.entries import Challenge, OnSheet, Play, Unplaced
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import Finding, GameState, Turn, leaders
from scorekeeper.game.wording import described, scoreline, square_of, word_written
from scorekeeper.language import _

WRONG_NUMBERS = ("score", "addition", "result")


class Audited(Struct, frozen=True):
    """A game with all that follows from it. `number` is its number in the database, if it is stored."""

    game: Game
    state: GameState
    findings: list[Finding]
    lexicon: Container[str] | None = None
    number: int | None = None


def audited(
    game: Game, lexicon: Container[str] | None = None, slip: Sequence[int] | None = None, number: int | None = None
) -> Audited:
    """`slip` is the result that the players signed in a tournament, which comes before any other."""
    state = replay(game)
    state.signed = tuple(slip) if slip else state.signed
    return Audited(game, state, examine(state, lexicon, slip=bool(slip)), lexicon, number)


def examine(state: GameState, lexicon: Container[str] | None = None, *, slip: bool = False) -> list[Finding]:
    """Every finding in a game, in the order of its turns."""
    found = [*state.findings, *_numbers(state)]
    if lexicon is not None and words_revealed(state):
        for turn in state.turns:
            for word in unlisted(state, turn, lexicon):
                message = _("{word} is not in the word list {lexicon}.", word=word, lexicon=lexicon)
                found.append(Finding("word", message, turn.number, turn.line, probable=_uncertain(turn)))
    signed = list(state.signed or state.totals)
    # A log's own totals differ only through the slips that are already listed.
    if state.turns and state.finished and signed != state.totals and (slip or signed != list(state.announced)):
        message = _(
            "The signed result is {signed}, but the record gives {computed}.",
            signed=scoreline(state.players, signed),
            computed=scoreline(state.players, state.totals),
        )
        found.append(Finding("result", message))
    return sorted(found, key=lambda finding: finding.turn or len(state.turns) + 1)


def words_revealed(state: GameState) -> bool:
    return state.finished or not state.rules.words.tournament


def unlisted(state: GameState, turn: Turn, lexicon: Container[str]) -> list[str]:
    """The words of a play that the list lacks, unless the players or a challenge have settled them."""
    if turn.withdrawn:
        return []
    missing = [text for word in turn.words if (text := word.text) not in lexicon and text not in state.allowed]
    if missing:
        upheld = {w for t in state.turns if isinstance(t.entry, Challenge) and t.entry.valid for w in t.entry.words}
        return [word for word in dict.fromkeys(missing) if word not in upheld]
    return missing


def winner_changes(state: GameState) -> bool:
    """Whether the recount has another winner than the signed or announced totals."""
    written = state.signed or [total for total in state.announced if total is not None]
    return bool(written and state.turns) and leaders(written) != leaders(state.totals)


def _numbers(state: GameState) -> Iterator[Finding]:
    running, last_play, corrected = [0] * len(state.players), None, set()
    for turn in state.turns:
        announced = turn.announced
        if announced is None:
            announced = turn.computed
        # Taking back a misscored play repeats its slip, and is not a second one.
        elif announced != turn.computed and not (turn.kind == "withdrawn" and last_play == -announced):
            yield _misscored(state, turn, announced)
        if turn.kind == "play":
            last_play = announced
        before = running[turn.player]
        running[turn.player] = added = before + announced
        if not isinstance(turn.entry, OnSheet) or turn.entry.player is None:
            # The totals that were written after a line that has since been corrected cannot follow from it.
            corrected.add(turn.player)
        elif (total := turn.entry.total) is not None:
            running[turn.player] = total
            if total == added or turn.player in corrected:
                corrected.discard(turn.player)
                continue
            message = _(
                "{name}'s total is written as {total}, but {before} and {score} make {added}.",
                name=state.players[turn.player],
                total=total,
                before=before,
                score=announced,
                added=added,
            )
            yield Finding("addition", message, turn.number, turn.line, total, added)


def _misscored(state: GameState, turn: Turn, announced: int) -> Finding:
    rules, fields = state.rules, {"name": state.players[turn.player], "announced": announced, "computed": turn.computed}
    if not (turn.words and isinstance(turn.entry, Play)):
        message = _(
            "{name} wrote {announced} for '{what}', which scores {computed}.", what=described(rules, turn), **fields
        )
        return Finding("score", message, turn.number, turn.line, announced, turn.computed)
    sentences = [
        _(
            "{name} announced {announced} for {word} at {square}, which scores {computed}.",
            word=word_written(turn.words[0]),
            square=square_of(rules, turn),
            **fields,
        )
    ]
    likely = causes(rules, turn.words, turn.laid, announced, logged=turn.entry.player is not None)
    sentences += [*likely[:1], *(_("Or: {cause}", cause=cause) for cause in likely[1:2])]
    if probable := _rests_on_a_guess(state, turn):
        sentences.append(_("This is only probable: it rests on a play whose place is not certain."))
    return Finding("score", " ".join(sentences), turn.number, turn.line, announced, turn.computed, probable)


def _uncertain(turn: Turn) -> bool:
    return isinstance(turn.entry, Unplaced) or (isinstance(turn.entry, Play) and not turn.entry.certain)


def _rests_on_a_guess(state: GameState, turn: Turn) -> bool:
    squares = {square for word in turn.words for square in word.squares}
    earlier = state.turns[: turn.number]
    return any(_uncertain(other) and (not other.laid or not squares.isdisjoint(other.laid)) for other in earlier)
