"""A simulation or a comparison as a cell's output: one small table, in a notebook or a terminal."""

from collections.abc import Sequence
from html import escape
from math import isnan
from typing import Any, NamedTuple

import pandas as pd

from boardlab.engine.box import Box

SHARES = ("won", "out")
MEASURE_WORDS = {"won": "Wins", "out": "Goes out"}


class Sheet(NamedTuple):
    heading: str
    rows: list[list[str]]  # The first holds the headings of the columns.
    note: str


def heading(box: Box, games: int, seed: int, extras: Sequence[str] = ()) -> str:
    return ", ".join([f"{box.game.title}: {games:,} game{'s' * (games != 1)}", f"seed {seed}", *extras])


def grid(box: Box, summary: pd.DataFrame, down: str, signed: bool = False) -> list[list[str]]:
    """A row for each value of the column `down`, and a column for each measure."""
    measures = list(dict.fromkeys(summary["measure"]))
    rows: dict[Any, list[str]] = {}
    for name, measure, *numbers in summary[[down, "measure", "mean", "low", "high"]].to_numpy():
        rows.setdefault(name, [str(name)]).append(worded(*numbers, share=measure in SHARES, signed=signed))
    return [["", *(_title(box, measure) for measure in measures)], *rows.values()]


def _title(box: Box, measure: str) -> str:
    words = MEASURE_WORDS.get(measure) or box.asset(measure).label
    return words[:1].upper() + words[1:]


def worded(mean: float, low: float, high: float, *, share: bool = False, signed: bool = False) -> str:
    """Such as "31.2% (28.4 to 34.1)", with no more decimals than the interval can bear."""
    scale = 100 if share else 1
    width = (high - low) * scale
    decimals = 1 if share else 0 if width >= 20 or isnan(width) else 1 if width >= 1 else 2
    mean_, low_, high_ = (
        f"{number * scale:{'+' * signed}z,.{decimals}f}".replace("-", "−") for number in (mean, low, high)
    )
    unit = "" if not share else " points" if signed else "%"
    if isnan(low):
        return f"{mean:{'+' * signed}z,.10g} (one game)".replace("-", "−")
    return f"{mean_}{unit} ({'no variation' if low == high else f'{low_} to {high_}'})"


def as_text(sheet: Sheet) -> str:
    # Measures go down the page, since a terminal is narrow and a game may have many.
    rows = list(zip(*sheet.rows, strict=True))
    widths = [max(map(len, column)) for column in sheet.rows]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([sheet.heading, *lines, sheet.note])


def as_html(sheet: Sheet) -> str:
    def cell(text: str) -> str:
        figure, bracket, interval = escape(text).partition(" (")
        small = f'<br><small style="white-space:nowrap">({interval}</small>' if bracket else ""
        return f"<td>{figure}{small}</td>"

    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in sheet.rows[0][1:])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(map(cell, cells))}</tr>'
        for name, *cells in sheet.rows[1:]
    )
    # The classes keep MathJax from reading two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><strong>{escape(sheet.heading)}</strong></p>'
        f'<table style="margin-left:0"><thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>'
        f"<p>{escape(sheet.note)}</p></div>"
    )
