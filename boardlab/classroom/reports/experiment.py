"""The class's own result by treatment. templates/experiment.js draws the same as result codes are typed."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from boardlab.charts import style
from boardlab.charts.style import BLUE, FAINT, INK, Figure
from boardlab.charts.tables import Rows, with_unit
from boardlab.charts.words import literal, symbol_of
from boardlab.classroom.lessons.plan import Plan, Play
from boardlab.classroom.roster.aliases import class_key
from boardlab.classroom.tables.codes import outcome_of
from boardlab.classroom.tables.dealing import deal
from boardlab.classroom.tables.period import Period
from boardlab.language import number, plural, tr, translatable

NOTHING_TO_COMPARE = translatable(
    "No two tables with the same luck are in, so there is nothing to compare yet."
)
UNMATCHED = "#efdca8"  # Not gray, which stands for the usual rules.
NOTE = translatable(
    "A dot is a table. Gray bars had the usual rules, and the same luck as the blue bars below them."
)


class Result(NamedTuple):
    table: str
    treatment: int | None  # Its place in the plan, where 0 is the control. None if it is not the plan's.
    luck: str  # Names the table's set. It is empty if no other table had this luck.
    value: float | None


class Bar(NamedTuple):
    label: str
    values: list[float]
    kind: str  # control, treated or alone


def results(plan: Plan, play: Play, tables: Mapping[str, Period]) -> list[Result]:
    found, seeds = [], dict[str, int]()
    for label, period in tables.items():
        sheet, luck = period.sheet, ""
        if sheet.treatment and sheet.lesson == plan.number and not sheet.alone:
            luck = f"{class_key(sheet.class_name)} {deal(plan, sheet.class_name, sheet.table).first_table}"
            # A table that played live and one that played from a file are in one set, with other dice.
            luck = luck if seeds.setdefault(luck, period.match.seed) == period.match.seed else ""
        found.append(Result(label, plan.treatment_in(period.match), luck, outcome_of(play, period)))
    return found


def pairs(found: Sequence[Result], treatment: int) -> list[tuple[Result, Result]]:
    """Each table with this treatment, after the control table that had the same luck."""
    measured = [result for result in found if result.luck and result.value is not None]
    controls = {result.luck: result for result in measured if result.treatment == 0}
    return [(controls[it.luck], it) for it in measured if it.treatment == treatment and it.luck in controls]


def unit_of(plan: Plan, play: Play) -> str:
    """What stands before a number, or "%" for a share."""
    assert play.outcome
    return "%" if play.outcome.is_share else symbol_of(plan.box(play), play.asset) or ""


def worded(value: float, unit: str) -> str:
    size = abs(value) * (100 if unit == "%" else 1)
    places = 0 if unit == "%" or size >= 100 else 1
    step = 100 if size >= 10_000 else 10**-places
    rounded = math.floor(size / step + 0.5000001) * step  # Halves go up, as in JavaScript.
    sign, digits = "−" * (value < 0 < rounded), number(rounded, f",.{places}f")
    return f"{sign}{digits}%" if unit == "%" else f"{sign}{unit}{digits}"


def both_sides(
    names: tuple[str, str], before: Sequence[float], after: Sequence[float], unit: str
) -> dict[str, str]:
    """The blanks of a sentence that compares a treatment with the control."""
    control, treated = (worded(fmean(values), unit) for values in (before, after))
    return {"usual": names[0], "rule": names[1], "control": control, "treated": treated}


def _with_tables(rules: str, count: int) -> str:
    return plural("{rules} ({count} table)", "{rules} ({count} tables)", count, rules=rules)


def _table(found: Sequence[Result], names: list[str], heading: str, scale: int, standing_in: bool) -> Rows:
    sets = list(dict.fromkeys(result.luck for result in found if result.luck))
    yield [tr("Table"), tr("Played by"), tr("Rules"), tr("Set with the same luck"), heading]
    for table, treatment, luck, value in found:
        if value is not None:
            rules = tr("other rules") if treatment is None else names[treatment]
            its_set = sets.index(luck) + 1 if luck else None
            yield [table, tr("bots") if standing_in else tr("students"), rules, its_set, scale * value]


def chart(plan: Plan, play: Play, found: Sequence[Result], standing_in: bool) -> Figure:
    assert play.outcome
    names, title, unit = [tr(it.name) for it in play.treatments], tr(play.outcome.title), unit_of(plan, play)
    bars: list[Bar] = []
    paired: list[Result] = []
    shown_controls, findings = None, []
    for treatment, name in list(enumerate(names))[1:]:
        if matched := pairs(found, treatment):
            controls, treated = zip(*matched, strict=True)
            before, after = ([result.value for result in side] for side in (controls, treated))
            if controls != shown_controls:
                bars.append(Bar(_with_tables(names[0], len(before)), before, "control"))
            bars.append(Bar(_with_tables(name, len(after)), after, "treated"))
            shown_controls, paired = controls, [*paired, *controls, *treated]
            sides = both_sides((names[0], name), before, after, unit)
            said = tr(
                "{title}: {treated} with “{rule}”, and {control} with “{usual}” and the same luck.",
                title=title,
                **sides,
            )
            findings.append((abs(fmean(after) - fmean(before)), said))
    for result in found:
        if result not in paired and result.value is not None:
            rules = tr("other rules") if result.treatment is None else names[result.treatment]
            bars.append(
                Bar(
                    tr("{table}, {rules}: no match", table=result.table, rules=rules), [result.value], "alone"
                )
            )

    caption = max(findings, key=lambda finding: finding[0], default=(0, tr(NOTHING_TO_COMPARE)))[1]
    if standing_in:
        caption = tr(
            "With bots standing in for the class, {finding}", finding=caption[0].lower() + caption[1:]
        )
    means = [fmean(bar.values) for bar in bars]
    each = " ".join(f"{bar.label}: {worded(mean, unit)}." for bar, mean in zip(bars, means, strict=True))
    labels = [literal(f"{bar.label}: {worded(mean, unit)}") for bar, mean in zip(bars, means, strict=True)]
    colours = {"control": FAINT, "treated": BLUE, "alone": UNMATCHED}
    traces: list[dict[str, Any]] = [
        {"type": "bar", "orientation": "h", "name": tr("Average"), "x": means, "y": list(range(len(bars)))}
        | {"marker": {"color": [colours[bar.kind] for bar in bars]}, "hoverinfo": "skip"},
        {"type": "scatter", "mode": "markers", "name": tr("One table"), "hoverinfo": "x", "cliponaxis": False}
        | {"x": [value for bar in bars for value in bar.values]}
        | {"y": [row for row, bar in enumerate(bars) for _ in bar.values]}
        | {"marker": {"color": INK, "size": 10, "opacity": 0.7, "line": {"color": "#fff", "width": 1.5}}},
    ]
    figure = style.chart(
        traces,
        title=tr("Our tables: {outcome}", outcome=title[0].lower() + title[1:]),
        note=tr(NOTE),
        caption=caption,
        text=f"{caption} {each}".strip(),
        table=_table(found, names, with_unit(title, unit), 100 if unit == "%" else 1, standing_in),
        height=70 + 44 * max(len(bars), 4),
        xaxis=style.axis(shares=unit == "%", symbol=unit * (unit != "%"), rangemode="tozero"),
        yaxis=style.name_axis(labels or [""], width=60) | {"ticktext": labels or [""]},
    )
    about = {
        "names": names,
        "title": title,
        "unit": unit,
        "colours": colours,
        "nothing": tr(NOTHING_TO_COMPARE),
    }
    codes = about | {
        "kind": "experiment",
        "game": play.game,
        "results": [it._asdict() for it in found if not standing_in],
    }
    figure.layout.meta = {**figure.layout.meta, "codes": codes}
    return figure
