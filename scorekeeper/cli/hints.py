"""Errors as the terminal shows them: what is wrong, and then the command or option that helps."""

from scorekeeper.errors import Action, Remedy, ScorekeeperError
from scorekeeper.language import N_, _

HINTS: dict[Action, str] = {
    "accept-recount": N_("To accept that, run: scorekeeper accept {number}"),
    "add-players": N_("Add them with: scorekeeper players add NAME"),
    "add-rounds": N_("To play on, run: scorekeeper tournament set --rounds {number}"),
    "add-word-list": N_("Add yours with `scorekeeper lexicon add`, or name one with --lexicon."),
    "confirm": N_("If it is right, add --force."),
    "list-games": N_("To list them, run: scorekeeper games"),
    "list-settings": N_("`rules show --json` lists them all."),
    "name-database": N_("Choose another file with --db."),
    "name-game": N_("Say which with --game."),
    "name-round": N_("Name the round with --round."),
    "name-rules": N_("Name the right game with --rules."),
    "name-tournament": N_("To use another, name it with --tournament."),
    "name-word-list": N_("Choose another with --name."),
    "pair": N_("Run: scorekeeper pair"),
    "pair-after-round": N_("Enter their results, or pair from the standings before it with --after-round {number}."),
    "prefer-game": N_("To let game {number} count, run: scorekeeper prefer {number}"),
    "resume-game": N_("The lines before it are stored. To go on, run: scorekeeper record --game {number}"),
    "seat-players": N_("Seat them with --table."),
    "show-tournament-history": N_("To see it, run: scorekeeper tournament history --tournament {number}"),
    "start-tournament": N_("Start one with: scorekeeper tournament new"),
    "use-tournament": N_("To switch, run: scorekeeper tournament use {number}"),
}


def with_hint(message: str, remedy: Remedy | None) -> str:
    """The message, and after it how to apply the remedy at the command line."""
    if remedy is None:
        return message
    gap = "" if message.endswith("\n") else " "
    return message + gap + _(HINTS[remedy.action], number=remedy.number)


def explained(error: ScorekeeperError) -> str:
    """A line for each fault."""
    return "\n".join(with_hint(str(fault), fault.remedy) for fault in error.faults)
