"""The live chart, as a plotly figure in JSON that the screen's own script draws.

It is no FigureWidget. That carries plotly.js in its state, and anywidget gives it two seconds to load:
on a slow laptop it misses them, and then stays empty for good.
"""

import json
from typing import Any

from boardlab.charts import style
from boardlab.charts.callouts import Plot, labels_for, marked
from boardlab.charts.trajectories import lines, who_leads
from boardlab.charts.words import WEALTH, asset_title, literal, symbol_of
from boardlab.language import tr, tr_as
from boardlab.screens.markup import Html, button, icon, joined, tag
from boardlab.screens.playback import Playback

# Labels are placed for several sizes of plot, in pixels, and the script shows the first set that has room.
SMALL = ((480, 100), (340, 76))
AT_THE_END = ((480, 170), *SMALL)
ENLARGED = ((540, 230), (250, 260), *SMALL)
# What the axes take of the chart's width and height, and what the legend may take besides.
AXES, LEGEND = (72, 34), 50
CLEAR = "rgba(0,0,0,0)"
AXIS = {"fixedrange": True, "automargin": True, "gridcolor": "rgba(128,128,128,.2)"}


class LiveChart:
    def __init__(self, playback: Playback) -> None:
        self.playback, self.enlarged = playback, False
        self.asset = playback.match.game.decided_by or WEALTH
        self._drawn: object = None
        self._figure = self._caption = self._summary = ""

    def figure(self) -> str:
        self._catch_up()
        return self._figure

    def heading(self) -> Html:
        self._catch_up()
        box = self.playback.match.box
        # Unless a game has its own measure, wealth is its first asset.
        assets = [WEALTH, *box.game.assets[0 if box.game.wealth else 1 :]]
        assets.sort(key=lambda asset: asset != box.game.decided_by)  # A phone shows only the first few tabs.
        titles = {asset: asset_title(box, asset) for asset in assets}
        tabs = (
            button(".tab", "chart", title, value=asset, aria_pressed=str(asset == self.asset).lower())
            for asset, title in titles.items()
        )
        size = tr("Smaller") if self.enlarged else tr("Larger")
        return joined(
            tag("div.tabs", tabs, role="group", aria_label=tr("What the chart shows")),
            button(".tab", "enlarge", icon("⤢"), size, value=int(not self.enlarged)),
            tag("p.summary", self._caption, tag("span.unseen", f" {self._summary}")),
        )

    def _catch_up(self) -> None:
        playback = self.playback
        wanted = (
            playback.frame.turns_done,
            playback.undos,
            self.asset,
            self.enlarged,
            playback.match.language,
        )
        if wanted == self._drawn:
            return
        drawn = lines(playback.match, self.asset, playback.frame.turns_done)
        traces = drawn.traces("%{x}: %{y:,}")
        for trace in traces:
            trace["marker"] |= {"size": 9 if self.enlarged else 7, "maxdisplayed": 8}
        amounts = list(drawn.series.values()) if drawn.turns else [[0]]
        low, high = min(0, *map(min, amounts)), max(4, *map(max, amounts))
        last = max(4, len(drawn.turns) - 1)
        sizes = ENLARGED if self.enlarged else AT_THE_END if playback.is_over else SMALL
        layout = self._layout(last, low, high)
        plots = [Plot(amounts, layout["xaxis"]["range"], layout["yaxis"]["range"], size) for size in sizes]
        layout |= marked(drawn.marks, plots[0], labelled=False)
        layout["meta"] = [
            {
                "width": plot.size[0] + AXES[0],
                "height": plot.size[1] + AXES[1] + LEGEND * self.enlarged,
                "labels": labels_for(drawn.marks, plot),
            }
            for plot in plots
        ]
        self._figure = json.dumps(
            {"data": traces, "layout": layout}, separators=(",", ":"), ensure_ascii=False
        )
        self._caption = who_leads(drawn, playback.match.box, self.asset)
        self._summary, self._drawn = drawn.summary, wanted

    def _layout(self, last: int, low: int, high: int) -> dict[str, Any]:
        room = (high - low) * 0.08
        across = {
            "showgrid": False,
            "zeroline": False,
            "tickprefix": tr_as("before a number on an axis", "turn") + " ",
            "showtickprefix": "first",
            "tickangle": 0,
            "nticks": 7,
        }
        up = {
            "range": [low - room, high + room],
            "zerolinecolor": "rgba(128,128,128,.6)",
            "ticklabelstandoff": 4,
            "tickformat": "~s" if high >= 10_000 else ",~f",
            "tickprefix": literal(symbol_of(self.playback.match.box, self.asset)),
        }
        return {
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "margin": {"l": 44, "r": 24, "t": 8, "b": 24},
            "hovermode": "closest",
            "hoverlabel": {"namelength": -1},
            "dragmode": False,
            "showlegend": self.enlarged,  # Otherwise the seats serve as one.
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "xaxis": AXIS | across | {"range": [-0.02 * last, 1.03 * last]} | style.whole_steps(last),
            "yaxis": AXIS | up,
        }
