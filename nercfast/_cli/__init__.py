"""The `nercfast` command. Each subcommand is a module here, imported only when it is called."""

import importlib
from typing import Any

import click

from nercfast import Error, UsageError, __version__

_COMMANDS = ("tag", "train", "score", "gazetteer", "features", "info", "bench")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UsageError as error:
            raise click.UsageError(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly on this one.
        except (Error, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="nercfast")
def main() -> None:
    """Find people, organisations, places, times and money in speech transcripts."""
