"""A result that is typed for the ladder, outside any tournament."""

from datetime import date

from msgspec.structs import replace

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.comparison import Comparison
from scorekeeper.club.duplicates.facts import GameFacts
from scorekeeper.club.duplicates.stored_games import StoredGames
from scorekeeper.club.importing.name_matching import KnownNames, alike_names
from scorekeeper.club.ladder.casual_games import add_results, correct_game
from scorekeeper.club.ladder.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import (
    PerhapsCorrected,
    PerhapsKnown,
    question_scores,
)
from scorekeeper.club.rule_files import Rules, named_rules
from scorekeeper.club.tournament_log import current_event
from scorekeeper.errors import Illegal, Remedy, Unreadable
from scorekeeper.formats.typed.results import TypedSlip
from scorekeeper.game.entries import Signed
from scorekeeper.game.record import seat_players
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.store import duplicate_answers, logs
from scorekeeper.store.summaries import STAND_IN_RULES


def enter_casual(
    club: ClubFile, slip: TypedSlip, day: date, *, confirmed: bool, new: bool, corrects: bool, named: Rules | None
) -> list[Notice]:
    """Store a typed result as a casual game, as `Results.casual` describes."""
    if slip.table is not None:
        raise Unreadable(_("Write a result like this: Anna 412 Ben 377"))
    typed, scores = seat_players(slip.names), logs.storable(Signed(tuple(slip.scores)), Signed).scores or ()
    event = current_event(club) if club.tournament else None
    rules = named_rules(named or (event.tournament.rules if event else STAND_IN_RULES))
    if not confirmed:
        question_scores(rules, scores)
    with club.db.writing():
        ledger = Ledger(club.db)
        known = KnownNames([*ledger.names, *(event.names(event.players) if event else ())])
        names = seat_players([_full_name(name, known, new=new) for name in typed])
        result = ledger.facts.of_result("typed", names, scores, date.isoformat(day))
        stored = StoredGames(ledger, [result])
        earlier = _earlier_game(stored, result)
        if corrects:
            return _correct(club, stored, result, earlier)
        similar = stored.similar_to(result)
        if similar and not new:
            raise _question_on(result, *similar[0])
        add_results(club.db, [result], rules)
        duplicate_answers.answer(club.db, [(game.key, result.key) for _comparison, game in similar], same=False)
    notices = [Notice("stored", result.in_words)]
    if earlier and earlier.game and not new:
        message = _("Their earlier game of that day counts too. {game}.", game=earlier.in_words)
        notices.append(Notice("stored", message, Remedy("void-game", earlier.game.number)))
    newcomers = [name for name in names if folded(name) not in known.names]
    if newcomers and known.names:
        notices.append(Notice("stored", _("New on the ladder: {names}.", names="; ".join(newcomers))))
    return [*notices, *alike_names(newcomers, known.names.values())]


def _question_on(result: GameFacts, comparison: Comparison, game: GameFacts) -> PerhapsKnown:
    if comparison.is_exact:
        return PerhapsKnown(_("This result is stored already. {game}.", game=game.in_words))
    message = _("This is much like a stored result. {game}.", game=game.in_words)
    can_be_corrected = game.game and game.players == result.players and game.result != result.result
    return PerhapsCorrected(message) if can_be_corrected else PerhapsKnown(message)


def _earlier_game(stored: StoredGames, result: GameFacts) -> GameFacts | None:
    """Return the game of the same players that a result most likely corrects. One of its day comes first."""
    similar = stored.similar_to(result, lambda game: game.day == result.day)
    theirs = [game for _comparison, game in similar if game.players == result.players]
    return min(theirs, key=lambda game: game.day != result.day, default=None)


def _correct(club: ClubFile, stored: StoredGames, result: GameFacts, earlier: GameFacts | None) -> list[Notice]:
    if earlier is None:
        raise Illegal(_("These players have no casual game on {date} to correct.", date=result.day))
    if earlier.game is None:
        raise Illegal(_("This is a tournament's game. {game}.", game=earlier.in_words))
    correct_game(club.db, stored.copies_of(earlier), result)
    corrected = replace(result, game=earlier.game, day=earlier.day)
    old = scoreline(earlier.names, earlier.scores or ())
    return [Notice("stored", corrected.in_words), Notice("replaced", _("This replaces {scores}.", scores=old))]


def _full_name(typed: str, known: KnownNames, *, new: bool) -> str:
    """Return the known name that is meant. Only a whole word is taken without asking: Ann may not be Anna Berg."""
    fitting = known.fitting(typed)
    if len(fitting) > 1:
        raise known.unknown(typed)
    if fitting:
        return fitting[0]
    parts = folded(typed).split()
    longer = [name for key, name in known.names.items() if _begins_words(parts, key.replace(",", " ").split())]
    if longer and not new:
        message = _("'{name}' would be new on the ladder, which has {choices}.")
        raise PerhapsKnown(message.format(name=typed, choices="; ".join(longer[:8])))
    return typed


def _begins_words(parts: list[str], words: list[str]) -> bool:
    return all(any(word.startswith(part.rstrip(".,")) for word in words) for part in parts)
