"""What an entry did to a game."""

from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from scorekeeper.audit.findings import findings_on, revealed_unlisted
from scorekeeper.audit.other_blanks import giving_the_announced_score, is_miscounted
from scorekeeper.audit.placing_again import suspected_placing, undecided_blanks
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Remedy
from scorekeeper.formats.typed.blank_fixes import marking, tiles_named
from scorekeeper.formats.typed.placing import guide_for
from scorekeeper.formats.typed.replacing import blank_not_known, replace_line
from scorekeeper.game import entries
from scorekeeper.game.endings import may_end_as_idle
from scorekeeper.game.entries import Entry
from scorekeeper.game.history import entry_text
from scorekeeper.game.record import Game
from scorekeeper.game.remarks import overdraw_procedure
from scorekeeper.game.state import GameState, Turn, TurnKind
from scorekeeper.game.wording import described, square_of, what_differs, working
from scorekeeper.language import _

_LATEST_PLAYS = 6
_SUSPICIOUS_MISCOUNTS = 3


class Answer(Struct, frozen=True):
    """A game just after its last entry, with its states before and after that entry."""

    game: Game
    before: GameState
    after: GameState
    lexicon: Container[str] | None
    earlier: Sequence["Answer"] = ()
    """The answers to the lines that were entered `before` this one, in the same call."""

    @property
    def entry(self) -> Entry:
        """The entry as it was stored."""
        return self.game.log[-1]

    @property
    def turns(self) -> list[Turn]:
        """The turns that the entry added, replaced or scored again."""
        if not isinstance(self.entry, entries.Correction | entries.Value):
            return self.after.turns[len(self.before.turns) :]
        old = {_identity(turn): (turn.entry, turn.computed) for turn in self.before.turns}
        return [turn for turn in self.after.turns if old.get(_identity(turn)) != (turn.entry, turn.computed)]

    @property
    def scored_again(self) -> list[tuple[int, Turn]]:
        """The turns that score differently, each after its old score. The turn that a `fix` names is not among them."""
        if not isinstance(self.entry, entries.Correction | entries.Value):
            return []
        old = {_identity(turn): turn for turn in self.before.turns}
        pairs = [(old.get(_identity(turn)), turn) for turn in self.turns]
        named = self.entry.target if isinstance(self.entry, entries.Fix) else None
        return [
            (was.computed, turn)
            for was, turn in pairs
            if was and was.computed != turn.computed and turn.index != named and not was.as_written
        ]

    @property
    def now_checked(self) -> list[Turn]:
        """The turns that counted as written until this entry."""
        unchecked = {turn.index for turn in self.before.turns if turn.as_written}
        return [turn for turn in self.after.turns if turn.index in unchecked and turn.words]

    @property
    def effects(self) -> Iterator[str]:
        """What the entry did, a line for each thing."""
        entry = self.entry
        if isinstance(entry, entries.Challenge):
            verdict = _("The play is valid ({lexicon}).") if entry.valid else _("The play is not valid ({lexicon}).")
            yield verdict.format(lexicon=entry.lexicon or _("the recorder's verdict"))
        if isinstance(entry, entries.OnSheet | entries.End):
            yield from (_turn_line(self.after, turn) for turn in self.turns)
        else:
            yield entry_text(self.game, len(self.game.log) - 1)
        if isinstance(entry, entries.Overdraw):
            yield from overdraw_procedure(self.after, entry)
        yield from (_turn_line(self.after, turn) for turn in self.now_checked)
        if again := self.scored_again:
            changes = ", ".join(f"{turn.number}: {old} → {turn.computed}" for old, turn in again)
            yield _("Scored again: {turns}", turns=changes)
        if isinstance(entry, entries.Undo) and self.before.finished and not self.after.finished:
            yield from _leftovers_kept(self.after)

    @property
    def unlisted_words(self) -> list[str]:
        """The words of the entry's turns that the list lacks, where the rules let that be known."""
        return revealed_unlisted(self.after, self.turns, self.lexicon)

    @property
    def notices(self) -> list[Notice]:
        """The findings on the entry's turns, their words that the list lacks, and that the game may now be ended."""
        found = [Notice("finding", finding.message) for finding in findings_on(self.after, self.turns)]
        if words := self.unlisted_words:
            message = _("Not in the list {lexicon}: {words}.", lexicon=self.lexicon, words=", ".join(words))
            found.append(Notice("word", message, Remedy("challenge-or-allow", words=(words[0],))))
        found += self._suspicion() or self._misplaced_blank()
        found += self._undecided_blanks()
        if self.after.takes_turns and may_end_as_idle(self.after) and not may_end_as_idle(self.before):
            message = _("The bag is empty and nobody laid a tile in the last round, so the director may end the game.")
            found.append(Notice("may-end", message, Remedy("end-game")))
        return found

    def _misplaced_blank(self) -> list[Notice]:
        """Return a notice if the play that was just entered has its announced score with the blank on another tile."""
        if not isinstance(self.entry, entries.Play):
            return []
        miscounted = filter(is_miscounted, self.turns)
        others = [other for turn in miscounted for other in giving_the_announced_score(self.game, turn)]
        if not others:
            return []
        message = _("The announced score is right if the blank is another tile: {tiles}.", tiles=tiles_named(others))
        return [Notice("finding", message, marking(others))]

    def _undecided_blanks(self) -> Iterator[Notice]:
        """Yield a notice for each blank that was placed again, if other tiles of its play fit the scores as well."""
        if not isinstance(self.entry, entries.Fix) or not self.entry.placed:
            return
        old = {turn.index: turn for turn in self.before.turns if turn.words}
        for turn in self.turns:
            was = old.get(turn.index)
            if was and turn.words and (blanks := undecided_blanks(self.game, self.after, was, turn)):
                others = [blank for blank in blanks if blank.turn.laid != turn.laid]
                yield Notice("finding", blank_not_known(blanks), marking(others))

    def _suspicion(self) -> list[Notice]:
        """Return a notice if a miscount that was just entered is likelier to come from a mistake in the record."""
        state = self.after
        if not isinstance(self.entry, entries.Play) or not any(map(is_miscounted, self.turns)):
            return []
        if placing := suspected_placing(self.game, state, guide_for(state.rules, self.lexicon)):
            old, new = placing.moved[0]
            was, now = what_differs(state.rules, old, new)
            message = _(
                "The players may be right: their scores fit better if turn {turn} has {new}, and not {old}.",
                turn=old.number,
                new=now,
                old=was,
            )
            return [Notice("finding", message, Remedy("place-again", old.number, (replace_line(old.number),)))]
        latest = [turn for turn in state.turns if turn.words][-_LATEST_PLAYS:]
        if sum(map(is_miscounted, latest)) < _SUSPICIOUS_MISCOUNTS:
            return []
        message = _("Several scores differ. Compare the recorded words, blanks and tile values with the real board.")
        return [Notice("finding", message)]


def _leftovers_kept(state: GameState) -> Iterator[str]:
    for seat, tiles in state.leftovers.items():
        message = _("The leftovers of {name} stay entered: {tiles}. If they are wrong, enter them again.")
        yield message.format(name=state.players[seat], tiles="".join(tiles) or "-")


def _turn_line(state: GameState, turn: Turn) -> str:
    start = f"{turn.number}. {state.players[turn.player]}"
    if turn.words:
        return f"{start} {turn.computed:+}, {square_of(state.rules, turn)} {'; '.join(working(state.rules, turn))}"
    return f"{start} {turn.computed:+}, {described(state.rules, turn)}"


def _identity(turn: Turn) -> tuple[int, TurnKind, int | None]:
    """Return a key for a turn that a correction does not change.

    A correction may hand a turn to another player, but not leftovers.
    """
    return turn.index, turn.kind, turn.player if isinstance(turn.entry, entries.End) else None
