"""The projector's chart during play: each student's line, over the band of the bots' games."""

from collections.abc import Mapping, Sequence

from boardlab.charts import style
from boardlab.charts.words import asset_title, axis_title, symbol_of
from boardlab.classroom.live.table import LiveTable
from boardlab.language import tr
from boardlab.screens.markup import Html, plot, tag

Band = Mapping[str, list[int]]  # The bots' amounts in each round, by percentile.


def class_chart(tables: Sequence[LiveTable], asset: str, band: Band | None) -> Html:
    box = tables[0].match.box
    title = tr("{game}: {asset}, round by round", game=box.game.title, asset=asset_title(box, asset).lower())
    key = tr("Each line is a student.")
    if band and tables[0].period.sheet.treatment:
        key += " " + tr("The gray bands hold the middle 50% and 80% of bots who played by the usual rules.")
    elif band:
        key += " " + tr("The gray bands hold the middle 50% and 80% of bots who played by the same rules.")
    axis = {"automargin": True, "rangemode": "tozero"}
    last = max(len(band["50"]) if band else 0, *(table.playback.frame.round for table in tables))
    across = {"title": {"text": tr("Round")}, "showgrid": False, "tickformat": "d"} | style.whole_steps(last)
    layout = {
        "meta": {"summary": f"{title}. {key}"},
        "showlegend": False,
        "hovermode": False,
        "font": {"size": 20},
        "margin": {"l": 20, "r": 20, "t": 10, "b": 20},
        "xaxis": axis | across,
        "yaxis": axis | {"title": {"text": axis_title(box, asset)}, "tickprefix": symbol_of(box, asset)},
    }
    traces = [*(_band(band) if band else []), *(_lines(table, asset) for table in tables)]
    return tag("div", tag("h2", title), plot({"data": traces, "layout": layout}), tag("p.note", key))


def table_colour(table: LiveTable) -> str:
    return style.player_style((table.number - 1) % 8).colour


def _band(band: Band) -> list[style.Spec]:
    rounds = list(range(len(band["50"])))
    return [
        style.band(style.MUTED, rounds, band["10"], band["90"], 0.16),
        style.band(style.MUTED, rounds, band["25"], band["75"], 0.16),
        {"x": rounds, "y": band["50"], "mode": "lines", "line": {"color": style.INK, "dash": "dot"}},
    ]


def _lines(table: LiveTable, asset: str) -> style.Spec:
    """Only as far as the table has seen. It is one trace, in which a None ends each student's line."""
    match, x, y = table.match, [], []
    by_round = {row.round: row.amounts for row in match.record.history[: table.playback.frame.turns_done]}
    column = match.game.assets.index(asset)
    for seat in map(match.players.index, table.period.seats_of_students):
        x += [*by_round, None]
        y += [*(amounts[seat][column] for amounts in by_round.values()), None]
    look = {"mode": "lines+markers", "line": {"color": table_colour(table), "width": 3}, "opacity": 0.8}
    return {"name": tr("Table {number}", number=table.number), "x": x, "y": y} | look
