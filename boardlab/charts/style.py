"""The one look of every chart, and the caption and the summary that every chart carries."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from inspect import unwrap
from typing import Any, ParamSpec

from boardlab.analysis.intervals import Estimate
from boardlab.charts import tables
from boardlab.charts.words import (
    as_typed,
    axis_title,
    literal,
    series_of,
    shown,
    symbol_of,
    unbroken,
    wrapped,
)
from boardlab.drawing import player_style as player_style
from boardlab.engine.box import Box
from boardlab.engine.match import Match
from boardlab.errors import BadSetup, quoted
from boardlab.language import current_language, in_language, number, tr, translatable

Figure = Any  # Plotly ships no types.
Spec = dict[str, Any]  # A figure, a trace, an axis or an annotation, as plotly's JSON has it.
Arguments = ParamSpec("Arguments")

# A chart has its own white background, so it reads the same in print and on a dark theme.
PAPER = "#ffffff"
INK = "#1f2933"
MUTED = "#55606c"
FAINT = "#a9b1ba"
GRID = "#e6e9ed"
BLUE = player_style(0).colour
ORANGE = player_style(1).colour
PATTERNS = ("", "/", ".", "x", "\\", "-", "+", "|")
FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"

# An annotation with no arrow, placed by shares of the plot's width and height.
NOTE = {"xref": "paper", "yref": "paper", "xanchor": "left", "align": "left", "showarrow": False}

# What a chart's note says of its intervals.
WHISKERS = translatable("Thin lines show the margin of error (95%).")
SHADING = translatable("Shading shows the margin of error (95%).")

# These many characters fit a chart 700 pixels wide.
TITLE_WIDTH = 62
NOTE_WIDTH = 92


@dataclass(frozen=True, repr=False)
class Picture:
    """A chart that is drawn as HTML, without plotly."""

    html: str
    summary: str
    caption: str
    title: str
    table: tables.Table

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.summary


def language_of(*given: object) -> str:
    """Of a match among `given`, its panel or a table made from it, unless a screen or a page has chosen."""
    for each in given:
        each = each[0] if isinstance(each, list | tuple) and each else each
        if isinstance(match := getattr(each, "match", each), Match):
            return match.language
        if isinstance(about := getattr(each, "attrs", None), dict) and "language" in about:
            return current_language(about["language"])
    return current_language()


def as_figure(draw: Callable[Arguments, Spec]) -> Callable[Arguments, Figure]:
    """Makes a function that gives a chart as JSON give a plotly `Figure`."""

    @wraps(draw)
    def figure(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
        import plotly.graph_objects as go  # Not sooner: panels and the browser site draw without it.

        with in_language(language_of(*args, *kwargs.values())):
            drawn = draw(*args, **kwargs)
        return go.Figure(drawn["data"], drawn["layout"] | {"template": "none"})

    return figure


def as_json(chart: Callable[Arguments, Figure]) -> Callable[Arguments, Spec]:
    """The function under `as_figure`, for a page that draws with plotly.js and has no plotly.py."""
    draw: Callable[Arguments, Spec] = unwrap(chart)
    return draw


def spec(
    traces: list[Spec],
    *,
    title: str | None,
    note: str = "",
    caption: str,
    text: str,
    table: tables.Rows = (),
    height: int,
    **layout: Any,
) -> Spec:
    """A chart in the house style. `height` leaves out the heading.

    `caption` is its point in one plain sentence, and `text` is its summary, with the full figures.
    `table` has its numbers, under a row of headings.
    With `title=None` there is no heading, for a page that has its own. `legend` lists names to make room for.
    As in plotly, `margin_r=40` sets one part of the margin, and `legend_x=0` one of the legend.
    """
    heading, subheading = wrapped(shown(title), TITLE_WIDTH), wrapped(note, NOTE_WIDTH)
    title_lines, note_lines = heading.count("<br>") + 1, subheading.count("<br>") + bool(note)
    top = (17 if title is None else 32 + 25 * title_lines + 18 * note_lines) + layout.pop("headroom", 0)
    subheading += "<br> " * (note_lines == 1)  # Plotly sets a subtitle of one line lower than one of two.
    names = layout.pop("legend", ())
    house: Spec = {
        "meta": {"caption": unbroken(caption), "summary": unbroken(text), "table": tables.plain(table)},
        "separators": number(0.5)[1] + number(10_000)[2],  # The decimal point, and what parts thousands.
        "height": top + height + (_legend_height(names) if names else 0),
        "showlegend": bool(names),
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "font": {"family": FONT, "size": 14, "color": INK},
        "title": {
            "text": heading,
            "font": {"size": 19, "weight": 600},
            "subtitle": {"text": subheading, "font": {"size": 13, "color": MUTED}},
            "xref": "container",
            "yref": "container",
            "x": 0,
            "y": 1,
            "yanchor": "top",
            # Plotly hangs a title of several lines from its first baseline, and one of one line from its top.
            "pad": {"l": 16, "t": 14 if title_lines == 1 else 28},
        },
        "margin": {"l": 64, "r": 28, "t": top, "b": 24},
        "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0},
        "hoverlabel": {"namelength": -1, "align": "left"},
        "hovermode": "closest",
        "modebar": {"remove": ["lasso", "select"], "orientation": "v"},
    }
    if title is None:
        del house["title"]
    for key in [key for key in layout if key.startswith(("margin_", "legend_"))]:
        part, setting = key.split("_", 1)
        house[part][setting] = layout.pop(key)
    return {"data": traces, "layout": house | layout}


chart = as_figure(spec)


def styled(figure: Figure, text: str = "") -> Figure:
    """A copy of a plotly figure of your own in the house style, with `text` as its caption and summary."""
    if not _is_plotly(figure):
        raise BadSetup(f"styled needs a plotly figure, not {quoted(figure)}.")
    own = figure.layout.to_plotly_json()
    title, meta = own.pop("title", {}).get("text", ""), own.pop("meta", None)
    words: Spec = {
        "caption": shown(text) or caption(figure),
        "text": shown(text) or summary(figure),
        "table": table_of(figure),
    }
    copy = chart(list(figure.data), title=as_typed(title), height=400, showlegend=None, **words)
    copy.update_layout({key: own[key] for key in own if key not in ("template", "margin")})
    copy.update_layout(colorway=[player_style(seat).colour for seat in range(8)])
    copy.layout.meta = (meta if isinstance(meta, dict) else {}) | copy.layout.meta
    return copy.update_xaxes(automargin=True, gridcolor=GRID).update_yaxes(automargin=True, gridcolor=GRID)


def axis(title: str = "", *, symbol: str = "", shares: bool = False, **settings: Any) -> Spec:
    """An axis of numbers: plain, after a currency's `symbol`, or `shares` from 0 to 1 as percentages."""
    return {
        "title": {"text": wrapped(title, 70), "standoff": 10, "font": {"color": MUTED, "size": 14}},
        "automargin": True,
        "gridcolor": GRID,
        "zerolinecolor": FAINT,
        "ticklabelstandoff": 5,
        # Only the dollar sign can be put after a minus, as part of the format.
        "tickprefix": "" if symbol == "$" else literal(symbol),
        "tickformat": ".1~%" if shares else "$,~f" if symbol == "$" else ",~f",
    } | settings


def asset_axis(box: Box, asset: str, title: str = "", **settings: Any) -> Spec:
    return axis(title or axis_title(box, asset), symbol=symbol_of(box, asset), **settings)


def whole_steps(span: float) -> Spec:
    """Axis settings that keep a short axis from counting in halves."""
    return {"dtick": 1 if span < 8 else None}


def name_axis(names: list[Any], width: int = 26, **settings: Any) -> Spec:
    """An axis with a row for each name, from the top. Rows go by number, so that names may repeat."""
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [wrapped(name, width) for name in names],
        "range": [len(names) - 0.5, -0.5],
        "automargin": True,
        "showgrid": False,
        "zeroline": False,
        "ticklabelstandoff": 8,
    } | settings


def rows_height(names: list[Any], least: int = 36, width: int = 26) -> int:
    """Room for a `name_axis`, and for the axis of numbers below it."""
    lines = max(wrapped(name, width).count("<br>") + 1 for name in names)
    return 70 + len(names) * max(least, 19 * lines + 6)


def _legend_height(names: Collection[Any]) -> int:
    """About the room that a legend takes below a chart 700 pixels wide."""
    across = max(1, 640 // (8 * max(len(str(name)) for name in names) + 55))
    return 10 + 22 * min(-(-len(names) // across), 8)


def line(seat: int, name: object, across: list[Any], up: list[Any], **settings: Any) -> Spec:
    """A line that differs from its neighbors by color, dash and marker."""
    style = player_style(seat)
    return {
        "type": "scatter",
        "name": literal(name),
        "x": across,
        "y": up,
        "mode": "lines+markers",
        "cliponaxis": False,
        "line": {"color": style.colour, "dash": style.dash, "width": 2.5},
        "marker": {"color": style.colour, "symbol": style.symbol, "size": 9, "maxdisplayed": 13},
    } | settings


def band(colour: str, across: list[Any], low: list[Any], high: list[Any], depth: float = 0.16) -> Spec:
    """The area between two lines."""
    return {
        "type": "scatter",
        "x": [*across, *reversed(across)],
        "y": [*high, *reversed(low)],
        "mode": "lines",
        "fill": "toself",
        "fillcolor": tint(colour, depth),
        "line": {"width": 0},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def hatching(seat: int, size: int = 7) -> Spec:
    """A pattern that tells bars apart without their color."""
    return {"shape": PATTERNS[seat % len(PATTERNS)], "fillmode": "overlay", "fgcolor": PAPER, "size": size}


def whiskers(points: Collection[Estimate], colour: str = INK) -> Spec:
    """Error bars for the points' intervals."""
    return {
        "array": [round(point.ends[1] - point.mean, 9) for point in points],
        "arrayminus": [round(point.mean - point.ends[0], 9) for point in points],
        "color": colour,
        "thickness": 1.6,
        "width": 4,
    }


def bar_labels(across: list[float], rows: Sequence[float], texts: list[str], left: list[bool]) -> Spec:
    """Text beside the ends of bars that lie down, to the left or the right of each."""
    return {
        "type": "scatter",
        "mode": "text",
        "x": across,
        "y": list(rows),
        "text": [text and f"\N{EN SPACE}{literal(text)}\N{EN SPACE}" for text in texts],
        "textposition": ["middle left" if is_left else "middle right" for is_left in left],
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def bars(name: str, across: list[Any], rows: Iterable[float], texts: list[str], **settings: Any) -> Spec:
    """Bars that lie down, with `texts` on hover."""
    drawn = {"type": "bar", "orientation": "h", "name": literal(name), "x": across, "y": list(rows)}
    return drawn | hover(texts) | settings


def dots(across: list[float], up: list[float], texts: list[str], **settings: Any) -> Spec:
    return {"type": "scatter", "mode": "markers", "x": across, "y": up} | hover(texts) | settings


def hover(texts: list[str]) -> Spec:
    return {"hovertext": [wrapped(text, 60) for text in texts], "hoverinfo": "text"}


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def caption(figure: Figure) -> str:
    """A chart's point, in one plain sentence. A figure made elsewhere has only its summary."""
    if isinstance(figure, Picture):
        return figure.caption
    if not _is_plotly(figure):
        raise BadSetup(f"caption needs a chart, such as bl.charts.wealth gives, not {quoted(figure)}.")
    meta = figure.layout.meta
    return str(meta["caption"]) if isinstance(meta, dict) and "caption" in meta else summary(figure)


def table_of(figure: Figure) -> tables.Table:
    meta = figure.layout.meta
    return (isinstance(meta, dict) and meta.get("table")) or tables.of_traces(figure)


def summary(figure: Figure) -> str:
    """What a chart shows, in plain sentences worked out from its data. It is text, not HTML."""
    if isinstance(figure, Picture):
        return figure.summary
    if not _is_plotly(figure):
        raise BadSetup(f"summary needs a chart, such as bl.charts.wealth gives, not {quoted(figure)}.")
    meta = figure.layout.meta
    if isinstance(meta, dict) and isinstance(text := meta.get("summary"), str):
        return text
    # Of a figure made elsewhere we know only what it calls itself and its lines.
    names = series_of(as_typed(trace.name) for trace in figure.data if trace.name)
    title = as_typed(figure.layout.title.text or tr("untitled"))
    if names:
        return tr("Chart: {title}. It shows {names}.", title=title, names=names)
    return tr("Chart: {title}.", title=title)


def _is_plotly(figure: object) -> bool:
    from plotly.basedatatypes import BaseFigure

    return isinstance(figure, BaseFigure)
