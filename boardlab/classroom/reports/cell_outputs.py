"""What a lesson's cells show: in a notebook as usual, and in a report as data that it lays out itself."""

import gc
import json
import os
import sys
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from boardlab.library import import_game

PLOTLY = "application/vnd.plotly.v1+json"
TABLE = "application/vnd.boardlab.table+json"  # Beside a chart: its `title`, and its numbers as a `table`.
OURS = "application/vnd.boardlab+json"  # With a `kind`: prose, claim, games, files, answers, poll or trust.


def in_report() -> bool:
    return os.environ.get("BOARDLAB_REPORT") == "1"


def show(html: str, **about: Any) -> None:
    # These classes keep JupyterLab from reading the text between two dollar signs as mathematics.
    shown = {"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'} if html else {}
    publish_display_data(shown | ({OURS: about} if about and in_report() else {}))  # type: ignore[no-untyped-call]


def begin_report(folder: str, games: list[str]) -> None:
    """A report runs in a fresh folder, yet must find the games and modules in its lesson's `folder`."""
    gc.set_threshold(50_000)  # At the usual 700, a tenth of the time goes to looking for garbage.
    sys.path.append(folder)
    for game in games:
        import_game(Path(folder, f"{game}.py"))
    capture_charts()


def capture_charts() -> None:
    """Plotly's own way to show a figure imports seconds' worth of libraries that a report does not need."""
    from plotly.basedatatypes import BaseFigure

    from boardlab.charts.style import Picture, table_of
    from boardlab.charts.words import as_typed

    def publish(figure: Any) -> None:
        if isinstance(figure, Picture):
            shown, title, table = {"text/html": figure.html}, figure.title, figure.table
        else:
            shown = {PLOTLY: json.loads(figure.to_json())}
            title, table = as_typed(figure.layout.title.text or ""), table_of(figure)
        publish_display_data(shown | {TABLE: {"title": title, "table": table}})  # type: ignore[no-untyped-call]

    shell: Any = get_ipython()
    for kind in (BaseFigure, Picture):
        shell.display_formatter.ipython_display_formatter.for_type(kind, publish)
