"""Errors as the terminal shows them: what is wrong, and then the command or option that helps."""

from scorekeeper.errors import Action, Remedy, ScorekeeperError
from scorekeeper.language import N_, _

HINTS: dict[Action, str] = {
    "accept-recount": N_("To accept that, run: scorekeeper accept {number}"),
    "add-as-casual": N_("If it is a casual game, add --add."),
    "add-division-rounds": N_("To play on, run: scorekeeper tournament set --division NAME --rounds {number}"),
    "add-players": N_("Add them with: scorekeeper players add NAME"),
    "add-rounds": N_("To play on, run: scorekeeper tournament set --rounds {number}"),
    "add-word-list": N_("Add yours with `scorekeeper lexicon add`, or name one with --lexicon."),
    "attach-game": N_("If it is that table's game, run: scorekeeper attach {number}"),
    "confirm": N_("If it is right, add --force."),
    "give-board": N_("With the board typed into a file, run: scorekeeper recount SHEET --board FILE"),
    "install-photo": N_(
        'In the scorekeeper folder, run: .venv/bin/pip install ".[photo]" (on Windows: .venv\\Scripts\\pip)'
    ),
    "list-games": N_("To list them, run: scorekeeper games"),
    "list-settings": N_("`rules show --json` lists them all."),
    "merge-members": N_("If they are one person, run: scorekeeper members merge NAME NAME"),
    "name-database": N_("Choose another file with --db."),
    "name-division": N_("Name it with --division."),
    "name-game": N_("Say which with --game."),
    "name-model": N_("Give --rules and --rounds, or name an earlier one with --like."),
    "name-leftovers": N_("Name each player's tiles with --left NAME TILES, or - for none."),
    "name-port": N_("Choose another with --port."),
    "name-round": N_("Name the round with --round."),
    "name-rules": N_("Name the right game with --rules."),
    "name-tournament": N_("To use another, name it with --tournament."),
    "name-word-list": N_("Choose another with --name."),
    "pair": N_("Run: scorekeeper pair"),
    "pair-after-round": N_("Enter their results, or pair from the standings before it with --after-round {number}."),
    "prefer-game": N_("To let game {number} count, run: scorekeeper prefer {number}"),
    "reopen-or-add": N_(
        "If it is another game, add --add. To correct it, first run: scorekeeper tournament reopen {number}"
    ),
    "reopen-tournament": N_("To change it, first run: scorekeeper tournament reopen {number}"),
    "replace-or-add": N_("If it is a correction, add --replace. If it is another one, add --add."),
    "replace-or-force": N_("If it is a correction, add --replace. If it is another game, add --force."),
    "replace-record": N_("To take this one in its place, add --replace."),
    "resume-game": N_("The lines before it are stored. To go on, run: scorekeeper record --game {number}"),
    "round-or-casual": N_("To correct it, name its round with --round {number}. For another game, add --casual."),
    "same-or-other": N_("Give `players add` or `players import` --same for one person, or --force for two."),
    "save-board": N_("Run `scorekeeper scan PHOTO --save board.txt`, check that file, and give it to --board."),
    "seat-players": N_("Seat them with --table."),
    "set-rating": N_("To change it, run: scorekeeper players set NAME --rating RATING --tournament {number}"),
    "start-tournament": N_("Start one with: scorekeeper tournament new"),
    "tournament-or-add": N_("If it is another game, add --add. To correct it, enter it with --tournament {number}."),
    "use-tournament": N_("To switch, run: scorekeeper tournament use {number}"),
    "view-tournament": N_("To see or export it, add --tournament {number} to a command."),
    "void-game": N_("To set that aside, run: scorekeeper void {number}"),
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
