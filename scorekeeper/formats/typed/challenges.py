"""A typed challenge, with its words, its challenger and its verdict, and the hold that may come before it."""

from scorekeeper.errors import Illegal
from scorekeeper.formats.typed.arguments import read_word
from scorekeeper.formats.typed.keywords import local, meaning
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.game.challenges import open_to_challenge
from scorekeeper.game.earlier_plays import play_that_made
from scorekeeper.game.entries import Challenge, Hold
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.words.lexicon import Lexicon

_VERDICTS = ("valid", "invalid")


def read_challenge(text: str, state: GameState, lexicon: Lexicon | None) -> Challenge:
    """Read a challenge.

    If no words are named, it is of all words of the last play. If no verdict is typed, the word list gives it.
    Under home rules, words that the last play did not make are looked for in the earlier ones.

    Raises Illegal if there is no play to challenge, Unreadable, and Ambiguous if nobody gives a verdict.
    """
    last = open_to_challenge(state) if state.rules.words.tournament else state.last_play
    made = [word.text for word in last.turn.words] if last else []
    words: list[str] = []
    verdict = challenger = None
    tokens = text.replace(",", " ").split()
    while tokens:
        token = tokens.pop(0)
        # VALID and BY are words as well, and the last play may have made them.
        names_a_word = token.upper() in made and token.upper() not in words
        keyword = None if names_a_word else meaning(token)
        if keyword in _VERDICTS:
            verdict = keyword
        elif keyword == "by":
            name = " ".join(token for token in tokens if meaning(token) not in _VERDICTS)
            challenger = find_name(name, state.players)
            tokens = [token for token in tokens if meaning(token) in _VERDICTS]
        else:
            words.append(read_word(token, state))

    challenged = tuple(dict.fromkeys(words) or made)
    of_the_last_play = last is not None and not set(made).isdisjoint(challenged)
    earlier = not (of_the_last_play or state.rules.words.tournament)
    if earlier:
        # There is no verdict to ask for unless there is such a play.
        play_that_made(state, challenged)
    if verdict:
        return Challenge(challenged, verdict == "valid", earlier=earlier, player=challenger)
    if lexicon is None:
        raise _verdict_needed(state, challenged, challenger)
    valid = all(word in lexicon or word in state.allowed for word in challenged)
    return Challenge(challenged, valid, lexicon.name, earlier, player=challenger)


def _verdict_needed(state: GameState, words: tuple[str, ...], challenger: int | None) -> Ambiguous:
    start = " ".join([local("challenge"), *dict.fromkeys(words)])
    by = "" if challenger is None else f" {local('by')} {state.players[challenger]}"
    choices = [LineChoice(f"{start} {local(verdict)}{by}") for verdict in _VERDICTS]
    return Ambiguous(_("This game has no word list, so the verdict is yours."), choices)


def read_hold(text: str, state: GameState) -> Hold:
    """Read a hold, which may name who calls it. Raises Unreadable for an unknown name, and Illegal like `hold_by`."""
    first, _space, rest = text.partition(" ")
    name = rest if meaning(first) == "by" and rest else text
    return hold_by(find_name(name, state.players) if name else None, state)


def hold_by(player: int | None, state: GameState) -> Hold:
    """Return a hold on the last play. Raises Illegal if there is none, or if it is this player's own."""
    play = state.last_play.turn if state.last_play else next(reversed(state.turns), None)
    if play is None or state.finished or not (state.last_play or play.as_written):
        raise Illegal(_("Only the last turn can be held, and only if it is a play."))
    if player == play.player:
        raise Illegal(_("Players cannot challenge their own play."))
    if player is not None:
        state.refuse_if_departed(player)
    return Hold(play.words[0].text if play.words else "", player)
