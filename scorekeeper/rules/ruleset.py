"""A rule set: tiles, board and settings, as plain data."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, Alphabet
from scorekeeper.rules.board import LATIN, Board

Amount = Annotated[int, Meta(ge=0, le=1000)]
Letter = Annotated[str, Meta(min_length=1, max_length=3)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a rule file, in which a misspelt key is an error."""


class Tile(Settings, frozen=True):
    """The count and the value of one letter's tiles. Null means that the number is not known."""

    count: Amount | None = None
    value: Amount | None = None


class Plays(Settings, frozen=True):
    """What may be laid in a turn, and how it scores."""

    several_words: bool = False
    premium_once: bool = False
    repeat_words: bool = True
    swap_blanks: bool = False


class Exchanges(Settings, frozen=True):
    """When tiles may be put back, and whether the record must name them."""

    least_in_bag: Amount = 0
    limited_by_bag: bool = True
    public: bool = False


class Ending(Settings, frozen=True):
    """How a game may end besides by going out, and what leftover tiles cost. Zero turns a count off."""

    leftovers: Literal["subtract-and-add", "twice", "none"] = "subtract-and-add"
    stall_turns: Amount = 0
    stall_rounds: Amount = 0
    exchange_restarts_stall: bool = True
    after_idle_round: bool = False
    by_agreement: bool = False


class FailedChallenge(Settings, frozen=True):
    """What a challenge costs when the words are valid."""

    loses_turn: bool = False
    points_to_player: Amount = 0
    points_from_challenger: Amount = 0
    per_word: bool = False


class Clock(Settings, frozen=True):
    """The `minutes` of each player, null if not known, and what overtime costs. Zero turns a penalty off."""

    points_per_minute: Amount = 0
    loss_after_minutes: Amount = 0
    loss_points: Amount = 100
    minutes: Annotated[int, Meta(ge=1, le=1000)] | None = None


class Overdraws(Settings, frozen=True):
    """What happens when a player draws too many tiles.

    The opponent sees `more_seen` tiles more than were overdrawn, and chooses which go back. Null means no procedure.
    """

    more_seen: Annotated[int, Meta(ge=0, le=limits.RACK)] | None = None


class Words(Settings, frozen=True):
    """Which words count. A tournament keeps verdicts secret until a challenge, and uses no bundled list."""

    language: str = ""
    tournament: bool = False


class RuleSet(Settings, frozen=True, dict=True, kw_only=True):
    """Everything that decides whether a turn is legal and what it scores."""

    name: str
    title: str = ""
    source: str = ""
    tile_set: str = ""
    tiles: Annotated[dict[Letter, Tile], Meta(min_length=1, max_length=63)]
    blanks: Annotated[int, Meta(ge=0, le=20)] = 0
    total_tiles: Amount | None = None
    spellings: dict[Annotated[str, Meta(min_length=1, max_length=1)], Letter] = {}
    rack: Annotated[int, Meta(ge=2, le=limits.RACK)] = 7
    bonus: Amount = 50
    bye_spread: Amount = 50
    rating_method: Literal["naspa", "german"] = "naspa"
    code_page: Literal["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1257"] = "cp1252"
    board: Board
    plays: Plays = Plays()
    exchanges: Exchanges = Exchanges()
    ending: Ending = Ending()
    failed_challenge: FailedChallenge = FailedChallenge()
    clock: Clock = Clock()
    words: Words = Words()
    overdraws: Overdraws = Overdraws()

    def __post_init__(self) -> None:
        for letter in self.tiles:
            if letter != letter.upper() or not letter[0].isalpha() or not letter.replace("·", "").isalpha():
                raise Unreadable(_("tiles.{letter}: write a tile in capital letters.", letter=letter))
        if self.total_tiles is None and any(tile.count is None for tile in self.tiles.values()):
            raise Unreadable(_("total_tiles: give it, or give every tile a count."))
        if self.total_tiles not in (None, self.bag_size):
            raise Unreadable(_("total_tiles: the counts add up to {total}.", total=self.bag_size))
        for letter, read_as in self.spellings.items():
            if letter in self.tiles or not set(read_as) <= set("".join(self.tiles)):
                raise Unreadable(
                    _("spellings.{letter}: only a letter that has no tile can be read as a tile.", letter=letter)
                )
        if self.bag_size < 2 * self.rack:
            raise Unreadable(_("tiles: there are too few to fill two racks."))

    @cached_property
    def alphabet(self) -> Alphabet:
        """The alphabet that reads text as this set's tiles."""
        return Alphabet(tuple(self.tiles), self.spellings)

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of tiles of each letter whose count is known, and of blanks."""
        known = {letter: tile.count for letter, tile in self.tiles.items() if tile.count is not None}
        return known | {BLANK: self.blanks}

    @cached_property
    def counts_known(self) -> bool:
        """Whether every letter has a count."""
        return len(self.counts) > len(self.tiles)

    @cached_property
    def bag_size(self) -> int:
        """The number of tiles in the set, blanks included."""
        return sum(self.counts.values()) if self.counts_known else self.total_tiles or 0

    @cached_property
    def values(self) -> dict[str, int]:
        """The value of each tile whose value is known. Every blank is worth 0."""
        known = {letter: tile.value for letter, tile in self.tiles.items() if tile.value is not None}
        return known | {letter + BLANK: 0 for letter in ("", *self.tiles)}

    @cached_property
    def values_known(self) -> bool:
        """Whether every letter has a value."""
        return self.tiles.keys() <= self.values.keys()

    def with_latin_squares(self, *, lettered_rows: bool) -> "RuleSet":
        """Return the same game with its squares named in Latin letters, beside the rows or above the columns."""
        return self._latin_squares[lettered_rows]

    @cached_property
    def _latin_squares(self) -> dict[bool, "RuleSet"]:
        # This is cached, so that thousands of logs share one rule set and its cached properties.
        boards = {rows: replace(self.board, letters=LATIN, lettered_rows=rows) for rows in (False, True)}
        return {rows: self if board == self.board else replace(self, board=board) for rows, board in boards.items()}

    def with_values(self, values: dict[str, int]) -> "RuleSet":
        """Return the same game with another edition's tile values."""
        if not values:
            return self
        tiles = {letter: Tile(tile.count, values.get(letter, tile.value)) for letter, tile in self.tiles.items()}
        return replace(self, tiles=tiles)
