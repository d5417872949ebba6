"""Results as people see them: a DataFrame, or one small table as a cell's output."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from html import escape
from math import isnan
from typing import TYPE_CHECKING, Any, TypeAlias

from boardlab.analysis.intervals import Estimate
from boardlab.engine.box import Box
from boardlab.engine.game import Game, as_title
from boardlab.language import number, plural, tr, translatable

if TYPE_CHECKING:
    import pandas

DataFrame: TypeAlias = "pandas.DataFrame"
SHARES = {"won": translatable("Wins"), "out": translatable("Goes out")}


def data_frame(data: Any, columns: list[str] | None = None, **attrs: Any) -> DataFrame:
    import pandas as pd  # Not sooner: the browser site runs the laboratory without pandas.

    table = pd.DataFrame(data, columns=columns)
    table.attrs.update(attrs)
    return table


def bot_label(bot: str) -> str:
    """What the screens call a kind of bot in the current language. In English it is the name as typed."""
    title = as_title(bot)
    return bot if tr(title) == title else tr(title)


class ShownAsTable(ABC):
    """How a simulation and a comparison show themselves, in a notebook or a terminal."""

    box: Box
    games: int
    seed: int
    has_many_measures = True

    @property
    def game(self) -> Game:
        return self.box.game  # Not kept here, since a box can be pickled where its game cannot.

    @abstractmethod
    def _shown(self) -> tuple[str, list[list[str]], str]:
        """A heading, the rows of a table (its column headings first), and a note."""

    def _heading(self, *extras: str) -> str:
        opening = plural(
            "{game}: {count} game, seed {seed:d}",
            "{game}: {count} games, seed {seed:d}",
            self.games,
            game=self.game.title,
            seed=self.seed,
        )
        return ", ".join([opening, *extras])

    def _grid(self, means: Iterable[tuple[Any, str, Estimate]], signed: bool = False) -> list[list[str]]:
        """A row for each group, and a column for each measure."""
        titles = {}
        rows: dict[Any, list[str]] = {}
        for group, measure, mean in means:
            words = self.box.edition.asset_in_english(measure).label
            words = tr(SHARES.get(measure) or (words if measure in self.game.assets else as_title(measure)))
            titles[measure] = words[:1].upper() + words[1:]
            rows.setdefault(group, [str(group)]).append(_worded(mean, measure in SHARES, signed))
        return [["", *titles.values()], *rows.values()]

    def __repr__(self) -> str:
        heading, rows, note = self._shown()
        # A terminal is narrow, so the side that may be long goes down the page.
        table = list(zip(*rows, strict=True)) if self.has_many_measures else rows
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in table]
        return "\n".join([heading, *lines, note])

    def _repr_html_(self) -> str:
        def cell(text: str) -> str:
            figure, bracket, interval = escape(text).partition(" (")
            small = f'<br><small style="white-space:nowrap">({interval}</small>' if bracket else ""
            return f"<td>{figure}{small}</td>"

        heading, (titles, *rows), note = self._shown()
        head = "".join(f'<th scope="col">{escape(title)}</th>' for title in titles[1:])
        body = "".join(
            f'<tr><th scope="row">{escape(name)}</th>{"".join(map(cell, cells))}</tr>'
            for name, *cells in rows
        )
        # The classes keep MathJax from reading two dollar signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><strong>{escape(heading)}</strong></p>'
            f'<table style="margin-left:0"><thead><tr><td></td>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table><p>{escape(note)}</p></div>"
        )


def _worded(estimate: Estimate, share: bool, signed: bool) -> str:
    """Such as "31.2% (28.4 to 34.1)", with no more decimals than the interval can bear."""
    sign, width = "+" * signed, estimate.high - estimate.low
    if isnan(width):
        return tr("{value} (one game)", value=number(estimate.mean, f"{sign}z,.10g").replace("-", "−"))
    scale, decimals = (100, 1) if share else (1, 0 if width >= 20 else 1 if width >= 1 else 2)
    mean, low, high = (number(each * scale, f"{sign}z,.{decimals}f").replace("-", "−") for each in estimate)
    if share:
        mean = tr("{change} points", change=mean) if signed else f"{mean}%"
    if not width:
        return tr("{value} (no variation)", value=mean)
    return tr("{value} ({low} to {high})", value=mean, low=low, high=high)
