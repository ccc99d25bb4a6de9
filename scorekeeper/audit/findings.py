"""Comparing what was written down with what the replay gives."""

from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from scorekeeper.audit.slips import causes
from scorekeeper.game.entries import Challenge, Line, Play, Unplaced
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.sheet import Finding, Sheet, Turn, leaders
from scorekeeper.game.wording import described, scoreline, square_of, word_written
from scorekeeper.language import _

WRONG_NUMBERS = ("score", "addition", "result")


class Audited(Struct, frozen=True):
    """A game with all that follows from it. `number` is its number in the database, if it is stored."""

    game: Game
    sheet: Sheet
    findings: list[Finding]
    lexicon: Container[str] | None = None
    number: int | None = None


def audited(
    game: Game, lexicon: Container[str] | None = None, slip: Sequence[int] | None = None, number: int | None = None
) -> Audited:
    """`slip` is the result that the players signed in a tournament, which comes before any other."""
    sheet = replay(game)
    sheet.signed = tuple(slip) if slip else sheet.signed
    return Audited(game, sheet, examine(sheet, lexicon, slip=bool(slip)), lexicon, number)


def examine(sheet: Sheet, lexicon: Container[str] | None = None, *, slip: bool = False) -> list[Finding]:
    """Every finding in a game, in the order of its turns."""
    found = [*sheet.findings, *_numbers(sheet)]
    if lexicon is not None and words_revealed(sheet):
        for turn in sheet.turns:
            for word in unlisted(sheet, turn, lexicon):
                message = _("{word} is not in the word list {lexicon}.", word=word, lexicon=lexicon)
                found.append(Finding("word", message, turn.number, turn.line, probable=_uncertain(turn)))
    signed = list(sheet.signed or sheet.totals)
    # A log's own totals differ only through the slips that are already listed.
    if sheet.turns and sheet.finished and signed != sheet.totals and (slip or signed != list(sheet.announced)):
        message = _(
            "The signed result is {signed}, but the record gives {computed}.",
            signed=scoreline(sheet.players, signed),
            computed=scoreline(sheet.players, sheet.totals),
        )
        found.append(Finding("result", message))
    return sorted(found, key=lambda finding: finding.turn or len(sheet.turns) + 1)


def words_revealed(sheet: Sheet) -> bool:
    return sheet.finished or not sheet.rules.words.tournament


def unlisted(sheet: Sheet, turn: Turn, lexicon: Container[str]) -> list[str]:
    """The words of a play that the list lacks, unless the players or a challenge have settled them."""
    if turn.withdrawn:
        return []
    missing = [text for word in turn.words if (text := word.text) not in lexicon and text not in sheet.allowed]
    if missing:
        upheld = {w for t in sheet.turns if isinstance(t.entry, Challenge) and t.entry.valid for w in t.entry.words}
        return [word for word in dict.fromkeys(missing) if word not in upheld]
    return missing


def winner_changes(sheet: Sheet) -> bool:
    """Whether the recount has another winner than the signed or announced totals."""
    written = sheet.signed or [total for total in sheet.announced if total is not None]
    return bool(written and sheet.turns) and leaders(written) != leaders(sheet.totals)


def _numbers(sheet: Sheet) -> Iterator[Finding]:
    running, last_play, corrected = [0] * len(sheet.players), None, set()
    for turn in sheet.turns:
        announced = turn.announced
        if announced is None:
            announced = turn.computed
        # Taking back a misscored play repeats its slip, and is not a second one.
        elif announced != turn.computed and not (turn.kind == "withdrawn" and last_play == -announced):
            yield _misscored(sheet, turn, announced)
        if turn.kind == "play":
            last_play = announced
        before = running[turn.player]
        running[turn.player] = added = before + announced
        if not isinstance(turn.entry, Line) or turn.entry.player is None:
            # The totals that were written after a line that has since been corrected cannot follow from it.
            corrected.add(turn.player)
        elif (total := turn.entry.total) is not None:
            running[turn.player] = total
            if total == added or turn.player in corrected:
                corrected.discard(turn.player)
                continue
            message = _(
                "{name}'s total is written as {total}, but {before} and {score} make {added}.",
                name=sheet.players[turn.player],
                total=total,
                before=before,
                score=announced,
                added=added,
            )
            yield Finding("addition", message, turn.number, turn.line, total, added)


def _misscored(sheet: Sheet, turn: Turn, announced: int) -> Finding:
    rules, fields = sheet.rules, {"name": sheet.players[turn.player], "announced": announced, "computed": turn.computed}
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
    if probable := _rests_on_a_guess(sheet, turn):
        sentences.append(_("This is only probable: it rests on a play whose place is not certain."))
    return Finding("score", " ".join(sentences), turn.number, turn.line, announced, turn.computed, probable)


def _uncertain(turn: Turn) -> bool:
    return isinstance(turn.entry, Unplaced) or (isinstance(turn.entry, Play) and not turn.entry.certain)


def _rests_on_a_guess(sheet: Sheet, turn: Turn) -> bool:
    squares = {square for word in turn.words for square in word.squares}
    earlier = sheet.turns[: turn.number]
    return any(_uncertain(other) and (not other.laid or not squares.isdisjoint(other.laid)) for other in earlier)
