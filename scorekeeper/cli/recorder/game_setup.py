"""What a bare `record` asks before the game. Each question can be left with Ctrl-C."""

from scorekeeper.cli.keyboard import ask, ask_until
from scorekeeper.cli.terminal import say, warn
from scorekeeper.club.recording.recording import players_in
from scorekeeper.club.rule_files import named_rules, presets_in_order
from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.game.record import seat_players
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet

_MOST_PLAYERS = 4


def ask_rules() -> RuleSet:
    """Ask for the rules, which are given by their number in a list, their name or their file."""
    presets = presets_in_order()
    for number, rules in enumerate(presets, 1):
        say(f"{number:>2} {rules.name:<17} {_(rules.title)}")
    names = {str(number): rules.name for number, rules in enumerate(presets, 1)}
    return ask_until(_("Rules (number, name or file):"), lambda reply: named_rules(names.get(reply, reply)))


def ask_players() -> tuple[str, ...]:
    """Ask for the players in turn order. They are typed all in one line, or one in each line."""
    typed = ""
    while True:
        names = [ask(_("Players in turn order, with commas or one a line:"), typed)]
        in_one_line = any(sign in names[0] for sign in ",;")
        while names[0] and not in_one_line and len(names) < _MOST_PLAYERS:
            if not (name := ask(_("Player {number} (Enter if there is none):", number=len(names) + 1))):
                break
            names.append(name)
        try:
            return seat_players(names) if names[1:] else players_in(names[0])
        except (Illegal, Unreadable) as error:
            warn(str(error))
            typed = ", ".join(names)
