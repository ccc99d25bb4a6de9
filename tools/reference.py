"""The command reference, from the commands' own help. Run: python -m tools.reference docs/commands.md"""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from scorekeeper.cli.main import command_line


def every_command(command: click.Command, parent: click.Context | None = None) -> Iterator[click.Context]:
    """The context of a command, and then of each command under it."""
    context = click.Context(command, parent, command.name, terminal_width=100, help_option_names=[])
    yield context
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if found := command.get_command(context, name):
                yield from every_command(found, context)


def reference() -> str:
    """The page in Markdown. It is laid out here, so that it does not change with click's version."""
    parts = ["# Commands", "Generated from the commands' own help, which `scorekeeper COMMAND --help` prints."]
    for context in every_command(command_line()):
        command = context.command
        arguments = [_argument(param) for param in command.params if isinstance(param, click.Argument)]
        parts += [f"## `{' '.join([*_path(context), *arguments])}`", command.help or ""]
        if options := [_option(param) for param in command.params if isinstance(param, click.Option)]:
            parts.append("\n".join(["| Option | |", "|---|---|", *options]))
        if examples := (command.epilog or "").split("\n")[2:]:
            parts.append("\n".join(["```sh", *map(str.strip, examples), "```"]))
    return "\n\n".join(parts) + "\n"


def _path(context: click.Context | None) -> list[str]:
    return [*_path(context.parent), context.info_name or ""] if context else []


def _argument(argument: click.Argument) -> str:
    name = (argument.name or "").upper() + "..." * (argument.nargs < 0)
    return argument.metavar or (name if argument.required else f"[{name}]")


def _option(option: click.Option) -> str:
    choices = "|".join(option.type.choices) if isinstance(option.type, click.Choice) else None
    value = "" if option.is_flag else " " + (option.metavar or choices or option.type.name.split()[0].upper())
    usage = (option.opts[0] + value).replace("|", "\\|")
    return f"| `{usage}` | {option.help} |"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), encoding="utf-8", newline="\n")
