"""The live chart: one FigureWidget for the life of a panel, since each weighs megabytes."""

from typing import Any

import plotly.graph_objects as go

from boardlab.charts import style
from boardlab.charts.marks import annotations, rules_across
from boardlab.charts.trajectories import lines
from boardlab.charts.words import WEALTH, asset_title, literal, symbol_of
from boardlab.engine.match import Match
from boardlab.panels.markup import Html, button, icon, joined, tag

ROOMY = 280  # From this height on there is room for a legend. Below it, the seats serve as one.


class LiveChart:
    def __init__(self) -> None:
        axis = {
            "fixedrange": True,
            "gridcolor": "rgba(128,128,128,.2)",
            "zerolinecolor": "rgba(128,128,128,.6)",
        }
        clear = "rgba(0,0,0,0)"
        self.figure = go.FigureWidget(
            layout={
                "template": "none",
                "paper_bgcolor": clear,
                "plot_bgcolor": clear,
                "font": {"family": style.FONT},
                "margin": {"l": 8, "r": 14, "t": 8, "b": 22},
                "hovermode": "closest",
                "hoverlabel": {"namelength": -1},
                "dragmode": False,
                "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
                "xaxis": axis
                | {"showgrid": False, "zeroline": False, "tickprefix": "turn ", "automargin": True},
                "yaxis": axis | {"automargin": True, "tickformat": "~s", "ticklabelstandoff": 4},
            }
        )
        self.asset, self.summary = WEALTH, ""
        self.size = (520, 140)
        self.drawn: object = None  # What the figure shows, so that it is not sent twice.

    def seat(self, match: Match) -> None:
        self.asset, self.drawn, self.figure.data = WEALTH, None, ()
        self.figure.add_traces(
            [
                style.line(seat, name, [], [], hovertemplate="%{x}: %{y:,}")
                for seat, name in enumerate(match.players)
            ]
        )

    def draw(self, match: Match, turns: int, *, afresh: bool = False) -> None:
        """`afresh` is for a page that has just loaded: it holds the figure's first state, not its latest."""
        drawn, (width, height) = lines(match, self.asset, turns), self.size
        amounts = list(drawn.series.values()) if drawn.turns else [[0]]
        low, high = min(0, *map(min, amounts)), max(4, *map(max, amounts))
        last, room = max(4, len(drawn.turns) - 1), (high - low) * 0.08
        data: dict[str, Any] = {
            "x": [drawn.turns],
            "y": list(drawn.series.values()),
        }
        layout = {
            "width": width,
            "height": height,
            "showlegend": height >= ROOMY,
            "font.size": max(11, min(16, width // 50)),
            "annotations": annotations(drawn.marks, last, low, high, (width - 60, height - 40)),
            "shapes": rules_across(drawn.marks),
            "xaxis.range": [-0.02 * last, 1.03 * last],
            "xaxis.dtick": style.whole_steps(last)["dtick"],
            "yaxis.range": [low - room, high + room],
            "yaxis.tickformat": "~s" if high >= 10_000 else ",~f",
            "yaxis.tickprefix": literal(symbol_of(match.box, self.asset)),
        }
        # `plotly_update` sends one message, of what has changed, and does not check each point in turn.
        if afresh:
            self.figure.plotly_update(dict.fromkeys(data), dict.fromkeys(layout))
        self.figure.plotly_update(data, layout)
        self.summary = drawn.summary

    def heading(self, match: Match, enlarged: bool) -> Html:
        game = match.game
        # Unless a game has its own measure, wealth is its first asset.
        assets = [WEALTH, *game.assets[0 if game.wealth else 1 :]]
        tabs = (
            button(
                ".tab",
                "chart",
                asset_title(match.box, asset),
                value=asset,
                aria_pressed=str(asset == self.asset).lower(),
            )
            for asset in assets
        )
        return joined(
            tag("div.tabs", tabs, role="group", aria_label="What the chart shows"),
            button(
                ".tab", "enlarge", icon("⤢"), "Smaller" if enlarged else "Larger", value=int(not enlarged)
            ),
            tag("p.summary", self.summary),
        )
