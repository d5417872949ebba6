"""Odds drawn on the board itself."""

from typing import Any

import networkx as nx

from boardlab.analysis.checks import amount
from boardlab.analysis.walks import landing_odds
from boardlab.charts import tables
from boardlab.charts.style import Picture, language_of
from boardlab.charts.words import percent, series_of, shown
from boardlab.drawing import STYLE, board_svg
from boardlab.drawing.markup import NO_MATHS, plain
from boardlab.errors import BadSetup, quoted
from boardlab.language import in_language, number, tr, translatable


def heat_map(x: Any, odds: Any = None, *, title: str = translatable("Where a pawn lands")) -> Picture:
    """A board, or that of a match, shaded by `odds` from `landing_odds`; by default, one die's long run."""
    with in_language(language_of(x)):
        return _drawn(x, odds, shown(title))


def _drawn(x: Any, odds: Any, title: str) -> Picture:
    board = x if isinstance(x, nx.Graph) else getattr(getattr(x, "match", x), "board", None)
    if not isinstance(board, nx.DiGraph):
        raise BadSetup(f"A heat map needs a board (a networkx DiGraph) or a match, not {quoted(x)}.")
    try:
        odds = landing_odds(board) if odds is None else odds
    except BadSetup as error:  # It may ask for start=, which heat_map does not take.
        example = "heat_map(board, landing_odds(board, start=...))"
        raise BadSetup(f"{error} A heat map takes the odds as in {example}.") from None
    if not hasattr(odds, "items") or not len(odds):
        raise BadSetup(f"The odds must map cells to chances, as landing_odds gives, not {quoted(odds)}.")
    chances = {cell: amount(f"The chance of {quoted(cell)}", chance) for cell, chance in odds.items()}
    drawing = board_svg(board, heat=chances)  # It refuses a cell that the board lacks, or a chance above 1.
    extremes, caption = _extremes(board, chances), _likeliest(board, chances)
    rows = ([cell, board.nodes[cell].get("label", cell), 100 * chances.get(cell, 0)] for cell in board)
    more = tr("The full figures")
    return Picture(
        f'<style>{STYLE}</style><figure class="{NO_MATHS}" style="margin:0;max-width:680px;color:inherit">'
        f'<div style="font-size:19px;font-weight:600;margin:8px 0">{plain(title)}</div>'
        f"<div>{drawing}</div>"
        f'<figcaption style="margin:8px 0">{plain(caption)}</figcaption>'
        f"<details><summary>{plain(more)}</summary>{plain(extremes)}</details></figure>",
        f"{title}: {extremes}",
        caption,
        title,
        tables.plain([[tr("Space"), tr("Name"), tr("Chance to land there (%)")], *rows]),
    )


def _likeliest(board: Any, chances: dict[Any, float]) -> str:
    most = max(chances.values())
    top = [cell for cell in chances if most - chances[cell] < 1e-9]
    if not most:
        return tr("A pawn lands on none of these spaces.")
    if top[1:]:
        return tr(
            "{number} spaces tie as the likeliest to land on, each with a chance of {chance}.",
            number=len(top),
            chance=percent(most),
        )
    name = board.nodes[top[0]].get("label", top[0])
    return tr(
        "The likeliest space to land on is “{name}”, with a chance of {chance}.",
        name=name,
        chance=percent(most),
    )


def _extremes(board: Any, chances: dict[Any, float]) -> str:
    reached = sorted((cell for cell in chances if chances[cell]), key=lambda cell: -round(chances[cell], 9))
    if not reached:
        return tr("No cell is reached.")
    most, least = chances[reached[0]], chances[reached[-1]]
    words = {"reached": len(reached), "cells": len(board), "chance": most}
    if most - least < 1e-9:
        return tr(
            "{reached} of the {cells} cells can be reached, each with a chance of {chance:.1%}.", **words
        )
    top = (f"{board.nodes[cell].get('label', cell)} ({number(chances[cell], '.1%')})" for cell in reached[:3])
    return tr(
        "{reached} of the {cells} cells can be reached. The likeliest include {likeliest}; "
        "the least likely has {rarest}.",
        likeliest=series_of(top),
        rarest=number(least, ".1%") if least >= 0.001 else tr("under 0.1%"),
        **words,
    )
