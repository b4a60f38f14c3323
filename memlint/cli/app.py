"""The typer application, holding only the command that is about to run."""

from importlib import import_module
from typing import Annotated

import typer

from memlint import __version__
from memlint.cli import COMMANDS

# A program of its own name: its module, and the function in it.
_PROGRAMS = {
    "lint-memory": ("check", "lint_memory"),
    "lint-skills": ("check", "lint_skills"),
    "system-gc": ("gc", "command"),
}


def build(program: str, arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=program == "memlint",
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    if program in _PROGRAMS:
        module, function = _PROGRAMS[program]
        app.command(context_settings=app.info.context_settings)(
            getattr(import_module(f"memlint.cli.commands.{module}"), function)
        )
        return app
    app.callback()(_memlint)
    for name in [name for name in COMMANDS if [name] == arguments[:1]] or COMMANDS:
        command = import_module(f"memlint.cli.commands.{name}").command
        app.command(name, short_help=command.__doc__.partition("\n\n")[0])(command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"memlint {__version__}")
        raise typer.Exit


def _memlint(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A linter and garbage collector for AI coding agents' memory.

    Start with `memlint check`. Only `--fix`, `--apply` and the commands that write change your
    files, and `memlint undo` puts any of it back.
    """
