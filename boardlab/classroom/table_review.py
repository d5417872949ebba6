"""A table's review of its own game. It needs pandas, so it is loaded only when it is asked for."""

import plotly.graph_objects as go

from boardlab import analysis, charts
from boardlab.charts.style import Figure
from boardlab.engine.match import Match


class TableReview:
    def __init__(self, match: Match) -> None:
        self._story = analysis.review(match, progress=False)
        self.figure: Figure = None
        self.player = self.summary = ""

    def show(self, player: str) -> None:
        drawn = charts.review(self._story, player=player)
        if self.figure is not None:
            self.figure.close()
        self.figure, self.player, self.summary = go.FigureWidget(drawn), player, charts.summary(drawn)
