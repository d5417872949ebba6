"""A sweep: a curve over one setting, or a heat map over two."""

from itertools import product
from numbers import Real
from typing import Any

from boardlab.analysis.intervals import Estimate
from boardlab.analysis.simulation import EVERYBODY
from boardlab.analysis.sweeps import Sweep
from boardlab.charts import style
from boardlab.charts.captions import extremes
from boardlab.charts.experiments import Measure, check_experiment, how_run, winners_are_fixed
from boardlab.charts.general import curve_chart, with_interval
from boardlab.charts.style import Spec
from boardlab.charts.tables import with_ends, with_unit
from boardlab.charts.words import (
    capital,
    literal,
    setting_title,
    setting_value,
    setting_words,
    shown,
    wrapped,
)
from boardlab.errors import BadSetup, unknown
from boardlab.language import series_of, tr, translatable

# Darker at every stop, so gray prints work, and light enough throughout for dark text.
SHADES = [[0, "#fffbe0"], [0.5, "#a9dcd0"], [1, "#4a9bdb"]]
SAME_LUCK = translatable("Game for game the luck is the same.")
MOST_WRITTEN = 12  # Values along the bottom that leave room to write each one.


@style.as_figure
def sweep(swept: Any, measure: str = "won", player: str | None = None, *, title: str = "") -> Spec:
    """A measure at each value of what `bl.sweep` varied: a curve in its band, or for two settings a heat map.

    It pools the table, unless `player` names one. Where somebody wins every game, wins go by player:
    each has a curve, and a heat map is the first player's.
    """
    check_experiment(swept, Sweep)
    measured, players = Measure(swept, measure), swept.first.players
    if player is not None and player not in players:
        raise BadSetup(unknown("player", player, players))
    fixed = len(players) > 1 and (measure == "place" or (measure == "won" and winners_are_fixed(swept)))
    groups = [player] if player else players if fixed else [EVERYBODY]
    if len(swept.over) == 2:
        groups = groups[:1]
    means: dict[str, list[Estimate]] = {group: [] for group in groups}
    for runs in swept.variants.values():
        for group, _, mean in runs.means("all" if groups == [EVERYBODY] else "player", [measure]):
            if group in means:
                means[group].append(mean)
    words = {"measure": measured.title, "settings": series_of(map(setting_words, swept.over))}
    if len(groups) == 1 and groups != [EVERYBODY]:
        title = shown(title) or tr("{measure} for {player}, by {settings}", player=groups[0], **words)
    else:
        title = shown(title) or tr("{measure}, by {settings}", **words)
    if len(swept.over) == 2:
        return _heat_map(swept, measured, means[groups[0]], title)
    return _curves(swept, measured, means, title)


def _worded(swept: Sweep, name: str) -> list[str]:
    return [setting_value(swept.game.house_rules.get(name), value) for value in swept.over[name]]


def _curves(swept: Sweep, measured: Measure, means: dict[str, list[Estimate]], title: str) -> Spec:
    ((name, values),) = swept.over.items()
    numeric = all(isinstance(value, Real) and not isinstance(value, bool) for value in values)
    words = dict(zip(values if numeric else _worded(swept, name), _worded(swept, name), strict=True))
    drawn = curve_chart(
        {group if len(means) > 1 else "": dict(zip(words, own, strict=True)) for group, own in means.items()},
        measured.level,
        measured.axis(),
        title=title,
        note=f"{how_run(swept)} {tr(SAME_LUCK)} {tr(style.SHADING)}",
        x_title=setting_title(name),
        subject=measured.subject_for("" if EVERYBODY in means else next(iter(means))),
        x_worded=words.__getitem__,
    )
    if numeric:  # The values that were tried, as they are typed.
        ticks = sorted(values)[:: 1 + (len(values) - 1) // MOST_WRITTEN]
        drawn["layout"]["xaxis"] |= {
            "tickmode": "array",
            "tickvals": ticks,
            "ticktext": [words[at] for at in ticks],
        }
    return drawn


def _heat_map(swept: Sweep, measured: Measure, means: list[Estimate], title: str) -> Spec:
    """The first setting goes along the bottom, and the second up the side."""
    across, up = swept.over
    columns, rows = _worded(swept, across), _worded(swept, up)
    places = [f"{setting_words(across)} {x}, {setting_words(up)} {y}" for x in columns for y in rows]
    told = [
        tr("{value} with {settings}", value=with_interval(mean, measured.level), settings=place)
        for mean, place in zip(means, places, strict=True)
    ]
    values = [mean.mean for mean in means]

    def grid(cells: list[Any]) -> list[list[Any]]:
        return [cells[row :: len(rows)] for row in range(len(rows))]

    scale = {key: measured.axis()[key] for key in ("tickformat", "tickprefix")}
    cells = {
        "type": "heatmap",
        "z": grid(values),
        "text": grid([literal(measured.level(value).partition(" ")[0]) for value in values]),
        "texttemplate": "%{text}" if len(columns) <= MOST_WRITTEN else "",
        "textfont": {"size": 13, "color": style.INK},
        "hovertext": grid([wrapped(text, 60) for text in told]),
        "hoverinfo": "text",
        "colorscale": SHADES,
        "colorbar": scale | {"thickness": 14, "outlinewidth": 0},
        "xgap": 1,
        "ygap": 1,
    }
    heading = with_unit(measured.title, "%" if measured.is_share else measured.symbol)
    lowest, highest = (told[values.index(end(values))] for end in (min, max))
    found = extremes(dict(zip(places, means, strict=True)), measured.level)
    point = found.both_ends(measured.subject)
    if found.are_level:
        point = capital(tr("{subject} is {value} in every cell.", subject=measured.subject, value=found.high))
    ends = tr("The lowest is {low}; the highest is {high}. Intervals are 95%.", low=lowest, high=highest)
    return style.spec(
        [cells],
        title=title,
        note=" ".join([how_run(swept), tr(SAME_LUCK), tr("Point at a cell for its margin of error.")]),
        caption=point,
        text=f"{title.rstrip('.')}. {ends}",
        table=[
            [setting_title(across), setting_title(up), *with_ends(heading)],
            *(
                [*cell, *mean.times(measured.scale)]
                for cell, mean in zip(product(columns, rows), means, strict=True)
            ),
        ],
        height=90 + min(max(44 * len(rows), 200), max(440, 18 * len(rows))),
        xaxis=_value_axis(across, columns, most=20),
        yaxis=_value_axis(up, rows, most=len(rows)),
    )


def _value_axis(name: str, labels: list[str], most: int) -> Spec:
    """Cells go by number, so that uneven values still get even cells."""
    ticks = range(0, len(labels), 1 + (len(labels) - 1) // most)
    texts = [wrapped(labels[tick], 16) for tick in ticks]
    return style.axis(
        setting_title(name), tickvals=list(ticks), ticktext=texts, showgrid=False, zeroline=False
    )
