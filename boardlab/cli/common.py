"""Options and output that several commands share."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from boardlab.files.disk import as_path
from boardlab.files.quoting import for_this_shell

Command = TypeVar("Command", bound=Callable[..., None])


PATH = as_path  # Windows leaves a ~ as it is, and a check must look at the same file that is then written.
edition_option = click.option("--edition", type=PATH, metavar="FILE", help="An edition of your own.")


def output_option(shape: str, required: bool = True) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=PATH, metavar=shape, required=required, help="Where to write.")


def echo_columns(table: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def program() -> list[str]:
    """The words that start boardlab here. Neither start.py nor `python -m` puts it on the PATH."""
    if started := os.environ.get("BOARDLAB_STARTED_BY"):
        return started.splitlines()
    return ["boardlab"] if shutil.which("boardlab") else [sys.executable, "-m", "boardlab"]


def typed(*words: object) -> str:
    return " ".join(for_this_shell(str(word)) for word in words)
