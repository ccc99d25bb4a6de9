"""Finding what a mistyped line was meant to be. The meaning is offered, and never taken without asking."""

from contextlib import suppress
from itertools import islice, product

from scorekeeper.errors import Illegal, Question, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed import near_keywords
from scorekeeper.formats.typed.entries import Position, Request, read_line, split_line
from scorekeeper.formats.typed.keyboards import in_other_layouts, is_cyrillic
from scorekeeper.formats.typed.keywords import local, meaning
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.formats.typed.respelling import Respeller, in_capitals
from scorekeeper.game.entries import Entry, Play
from scorekeeper.game.replay import advance
from scorekeeper.language import _
from scorekeeper.names import find_name, folded, tidy

_WITHOUT_ARGUMENT = ("pass", "undo", "board", "sheet", "tiles", "help", "quit")
_OFTEN_ALONE = (*_WITHOUT_ARGUMENT, "challenge", "end", "exchange")
_WITH_TILES = ("exchange", "rack", "left", "value", "swap", "allow", "challenge")
_MOST_TRIED = 16


def read_as_meant(line: str, position: Position) -> Entry | Request | None:
    """Read a line as `read_line` does. If it looks mistyped, raise Ambiguous with what may have been meant.

    After `play`, whatever can be read stands as typed. At a tournament table no question depends on the word list.
    """
    typed = _TypedLine(line, position)
    if choices := typed.likelier():
        raise typed.question(_("Was {typed} mistyped?", typed=typed.text), choices)
    try:
        return read_line(line, position)
    except Ambiguous:
        raise
    except (Unreadable, Illegal) as refusal:
        if choices := typed.instead():
            raise typed.question(f"{refusal} {_('Was {typed} mistyped?', typed=typed.text)}", choices) from None
        raise


class _TypedLine:
    """The entry of a line, apart from the `Anna:` or `fix 3` before it. Raises Unreadable if it is too long."""

    def __init__(self, line: str, position: Position) -> None:
        self.position, self.state = position, position.state
        self.respeller = Respeller(self.state, None if self.state.rules.words.tournament else position.lexicon)
        self.start: list[str] = []
        self.correction = ""
        self.keyword, self.rest = split_line(line)
        self.whole = tidy(line)
        while start := self._take_start():
            self.start.append(start)
            self.keyword, self.rest = split_line(self.whole)
        self.text = self.whole.partition("#")[0].strip()
        self.tokens = self.rest.split()

    def _take_start(self) -> str | None:
        number, _space, entry = self.rest.partition(" ")
        if self.keyword in ("fix", "insert") and whole_number(number) is not None:
            self.correction, self.whole = f"{local(self.keyword)} {number}", entry
            return self.correction
        name, colon, entry = self.whole.partition(":")
        if self.keyword is None and colon and "#" not in name:
            with suppress(Unreadable):
                find_name(name, self.state.players)
                self.whole = entry.strip()
                return name + colon
        return None

    def question(self, question: str, choices: list[LineChoice]) -> Ambiguous:
        """Return the question, with choices that start as the line did."""
        asked = Ambiguous(question, list({choice.line: choice for choice in choices}.values()))
        return asked.after(" ".join(self.start)) if self.start else asked

    def likelier(self) -> list[LineChoice]:
        """Return the choices to offer before the line is read. A usual line has none, and no place is searched for."""
        if self.keyword is not None or not self.tokens:
            return []
        entries = [LineChoice(line, _("the entry")) for line in [*self._named(), *self._entries()]]
        lines = self.respeller.lines(self.tokens, refused=False)
        if not entries and not lines:
            return []
        fitting = list(filter(self._may_be_played, lines))
        # A word that does not fit is offered if nothing else is, so that its refusal names the right word.
        choices = entries + [self._play(line) for line in (fitting if fitting or entries else lines)]
        if self.tokens[0].isdecimal():
            return choices + self._score_first()
        if self._may_be_played(self.rest):
            as_typed = " ".join(map(in_capitals, self.tokens))
            choices.append(LineChoice(f"{local('play')} {as_typed}", _("as typed")))
        return choices

    def instead(self) -> list[LineChoice]:
        """Return what to offer for a line that was refused. Each of them can be read."""
        if self.keyword in _WITH_TILES:
            return [LineChoice(line) for line in self._retyped_entries(self.keyword, self.tokens)]
        if self.keyword not in (None, "play"):
            return []
        lines = [line for line in self.respeller.lines(self.tokens, refused=True) if self._reads(f"play {line}")]
        return [self._play(line) for line in list(filter(self._may_be_played, lines)) or lines]

    def _play(self, line: str) -> LineChoice:
        tokens = line.split()
        is_plain = self.respeller.is_square(tokens[0]) and not self.respeller.lines(tokens, refused=False)
        return LineChoice(line if is_plain else f"{local('play')} {line}")

    def _score_first(self) -> list[LineChoice]:
        """Return the play whose score was typed first. For example, the 36 of `36 ДОМ` may be the score."""
        score, *words = self.tokens
        line = " ".join([*words, score])
        has_score = words[-1].isdecimal()
        return [self._play(line)] if not has_score and self._may_be_played(line) else []

    def _may_be_played(self, line: str) -> bool:
        """Return whether a line may be a play.

        Words without squares are only spelt, because finding their places takes time.
        """
        tokens = line.replace(",", " ").split()
        words = [token for token in tokens if not any(map(str.isdecimal, token))]
        is_one_play = len(words) == 1 or self.state.rules.plays.several_words
        if any(map(self.respeller.is_square, tokens)):
            return self._reads(f"play {line}", and_is_legal=True)
        return is_one_play and all(self.respeller.spelt(token) for token in tokens if not token.isdecimal())

    def _reads(self, line: str, *, and_is_legal: bool = False) -> bool:
        try:
            entry = read_line(f"{self.correction} {line}", self.position)
            if and_is_legal and isinstance(entry, Play):
                advance(self.state, self.position.game.plus(entry))
        except Question:
            return True
        except (Unreadable, Illegal):
            return False
        return True

    def _named(self) -> list[str]:
        """Return the line with a colon, if it starts with a player's name and goes on with a word."""
        name, *rest = self.tokens
        is_a_name = any(folded(name) in folded(player).split() for player in self.state.players)
        goes_on = any(token.isalpha() for token in rest)
        line = f"{name}: {' '.join(rest)}"
        return [line] if is_a_name and goes_on and not self.start and self._reads(line) else []

    def _entries(self) -> list[str]:
        """Return the entries whose keyword the first word may have been meant for."""
        word, *arguments = self.tokens
        if self.respeller.is_square(word) or word.isdecimal():
            return []
        keywords = [near_keywords.said_otherwise(word), near_keywords.in_look_alikes(word)]
        retyped: list[str] = []
        if not self.respeller.is_listed(word):
            retyped = near_keywords.in_wrong_layout(word)
            may_be_a_word = self.respeller.lexicon is None and self.respeller.spelt(word) is not None
            if word.isalpha():
                keywords += near_keywords.misspelt(word, same_start=may_be_a_word)
        lines = []
        for keyword in dict.fromkeys(filter(None, [*retyped, *keywords])):
            lines += self._entry(keyword, arguments, layout_is_wrong=keyword in retyped)
        return lines

    def _entry(self, keyword: str, arguments: list[str], *, layout_is_wrong: bool) -> list[str]:
        """Return the lines that a keyword makes with what was typed after it.

        There are none if that text belongs to a play.
        """
        if not arguments:
            return [local(keyword)] if keyword in _OFTEN_ALONE else []
        if len(arguments) == 1 and (number := whole_number(arguments[0])) is not None:
            own_numbers = {
                "pass": range(1),
                "exchange": range(1, self.state.rules.rack + 1),
                "delete": range(1, len(self.state.turns) + 1),
            }
            return [f"{local(keyword)} {number}"] if number in own_numbers.get(keyword, ()) else []
        if keyword in _WITHOUT_ARGUMENT:
            return []
        if layout_is_wrong:
            return self._retyped_entries(keyword, arguments, all_of_it=True)
        ends_as_a_play = arguments[-1].isdecimal() or any(map(self.respeller.is_square, arguments))
        if keyword == "play" or (ends_as_a_play and self._may_be_played(self.rest)):
            return []
        line = f"{local(keyword)} {self.whole.partition(' ')[2]}"
        return [line] if self._reads(line) else []

    def _retyped_entries(self, keyword: str, arguments: list[str], *, all_of_it: bool = False) -> list[str]:
        """Return the first reading that makes an entry, with the arguments in another layout.

        With `all_of_it`, the keyword was in the wrong layout, so the arguments are taken to be.
        """
        readings = []
        for argument in arguments:
            is_name = any(folded(argument) in folded(name).split() for name in self.state.players)
            same_layout = is_cyrillic(argument) == is_cyrillic(self.text.split()[0])
            others = in_other_layouts(argument, german_first=self.respeller.has_umlauts)
            if is_name or meaning(argument) or argument in ("-", "?") or argument.lstrip("+-")[:1].isdecimal():
                readings.append([argument, *others])
            elif all_of_it and same_layout:
                readings.append([*others, argument])
            else:
                readings.append([*self.respeller.in_own_layout(argument), argument])
        lines = (" ".join([local(keyword), *reading]) for reading in islice(product(*readings), _MOST_TRIED))
        return list(islice(filter(self._reads, lines), 1))
