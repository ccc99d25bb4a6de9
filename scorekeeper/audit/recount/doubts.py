"""What a rebuilt game assumes, and which of its findings are therefore only probable."""

from collections.abc import Iterator

from scorekeeper.game.entries import Assumed, Play, TilePoints, Unplaced
from scorekeeper.game.state import Finding, FindingKind, GameState, Turn
from scorekeeper.game.wording import square_of, word_written
from scorekeeper.language import _
from scorekeeper.rules.alphabet import word_of


def rests_on_a_guess(state: GameState, turn: Turn) -> bool:
    """Return whether a turn's score depends on a play that is not certain, or on something that was assumed."""
    if isinstance(turn.entry, TilePoints):
        return any(_changes_the_tiles_left(guess) for guess in state.guesses)
    squares = {square for word in turn.words for square in word.squares}
    so_far = [guess for guess in state.guesses if guess.number <= turn.number]
    # A play that was not placed at all could have been anywhere.
    return any(not guess.laid or squares.intersection(guess.laid) for guess in so_far)


def _changes_the_tiles_left(guess: Turn) -> bool:
    assumed = guess.entry.assumed if isinstance(guess.entry, Play) else None
    if assumed is None:
        return isinstance(guess.entry, Unplaced)
    return bool(assumed.blanks or assumed.spellings or assumed.word) or doubts_the_board(guess)


def doubts_the_board(turn: Turn) -> bool:
    """Return whether the board file may be mistyped, or the photo misread, where this play lies."""
    assumed = turn.entry.assumed if isinstance(turn.entry, Play) else None
    return bool(assumed and (assumed.mistyped or assumed.only_on_board or assumed.other_letters or assumed.unclear))


def only_probable() -> str:
    """Return the last sentence of a finding that depends on a guess."""
    return _("This is only probable: it rests on a play that is not certain.")


def assumptions(state: GameState) -> Iterator[Finding]:
    """Yield a finding for each thing that was assumed to make the scores fit."""
    for turn in state.guesses:
        if isinstance(turn.entry, Play) and turn.entry.assumed and turn.words:
            for kind, message in _assumed_in(state, turn, turn.entry.assumed):
                yield Finding(kind, message, turn.number, turn.line, probable=True)


def _assumed_in(state: GameState, turn: Turn, assumed: Assumed) -> Iterator[tuple[FindingKind, str]]:
    word, square = word_written(turn.words[0]), square_of(state.rules, turn)
    for written, meant in assumed.spellings:
        yield "spelling", _("{written} is probably {meant}.", written=written, meant=meant)
    if assumed.word:
        message = _("The word is missing. Later plays show that it is probably {word} at {square}.")
        yield "placement", message.format(word=word, square=square)
    if blanks := [at for at in assumed.blanks if at in turn.laid]:
        tiles = ", ".join(f"{state.rules.board.name(at)} {word_of(turn.laid[at])}" for at in blanks)
        message = _("{word} scores {points} only with a blank that was not marked: {tiles}. Look at the board.")
        yield "blank", message.format(word=word, points=turn.computed, tiles=tiles)
    for cross_word in assumed.unlisted:
        message = _("{word} at {square} makes {cross_word}, which is not in the word list.")
        yield "word", message.format(word=word, square=square, cross_word=cross_word)
    for message in _board_typos(state, turn, assumed):
        yield "placement", message


def _board_typos(state: GameState, turn: Turn, assumed: Assumed) -> Iterator[str]:
    name = state.rules.board.name
    if assumed.mistyped:
        message = _("The board file is probably mistyped at {squares}, so {words} is counted. Look at the board.")
        if assumed.photo:
            message = _("The photo is probably misread at {squares}, so {words} is counted. Look at the board.")
        words = [word.text for word in turn.words if set(word.squares).intersection(assumed.mistyped)]
        yield message.format(
            squares=", ".join(map(name, assumed.mistyped)), words=", ".join(words) or turn.words[0].text
        )
    for word in turn.words:
        if word.text in assumed.only_on_board:
            message = _("{word} is in the board file, but on no sheet and not in the word list.", word=word.text)
            if assumed.photo:
                message = _("{word} is read on the photo, but is on no sheet and not in the word list.", word=word.text)
            look = _(
                "Look at the board from {first} to {last}.", first=name(word.squares[0]), last=name(word.squares[-1])
            )
            yield message if assumed.other_letters else f"{message} {look}"
    if assumed.other_letters:
        message = _("Another letter gives listed words and the written score: {tiles}. Look at the board there.")
        yield message.format(tiles=", ".join(f"{name(square)} {letter}" for square, letter in assumed.other_letters))
    if assumed.unclear:
        message = _("The photo may be misread at {squares}, and {word} is counted. Look at the board there.")
        yield message.format(squares=", ".join(map(name, assumed.unclear)), word=word_written(turn.words[0]))


def is_from_a_photo(turn: Turn) -> bool:
    """Return whether this play's assumptions are about a photo, and not about a typed board file."""
    return isinstance(turn.entry, Play) and bool(turn.entry.assumed and turn.entry.assumed.photo)
