"""`nercfast info`."""

import json
from collections.abc import Iterator

import click

from nercfast import load
from nercfast._cli.checks import known_model

_SHORT_LIST = 90  # Characters that fit on one line.


@click.command("info")
@click.argument("model", default="en", callback=known_model)
@click.option("--json", "as_json", is_flag=True, help="Print the card as one JSON object.")
def command(model: str, as_json: bool) -> None:
    """Print a model's card: its labels, features, sources, licence and scores."""
    card = load(model).card
    click.echo(json.dumps(card, indent=2) if as_json else "\n".join(_lines(card)))


def _lines(value: object, indent: str = "") -> Iterator[str]:
    if isinstance(value, list):
        yield from (f"{indent}- {_flat(item)}" for item in value)
    elif isinstance(value, dict):
        for key, item in value.items():
            name = _flat(key).replace("_", " ")
            if isinstance(item, dict | list) and len(_flat(item)) > _SHORT_LIST - len(name):
                yield f"{indent}{name}:"
                yield from _lines(item, indent + "  ")
            else:
                yield f"{indent}{name}: {_flat(item)}"


def _flat(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{_flat(key)} {_flat(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_flat, value))
    text = f"{value:,}" if type(value) is int else str(value)
    # A stranger's card must not be able to steer the terminal.
    return "".join(letter if letter.isprintable() else " " for letter in text)
