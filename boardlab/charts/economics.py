"""Inequality and tax."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from boardlab.analysis import inequality, taxes
from boardlab.analysis.checks import amount
from boardlab.charts import style
from boardlab.charts.captions import extremes
from boardlab.charts.series import Series, bare
from boardlab.charts.style import Spec
from boardlab.charts.tables import with_unit
from boardlab.charts.words import capital, percent, shown, shown_keys
from boardlab.errors import BadSetup
from boardlab.language import number, tr, translatable

STEPS = 200  # Points on a curve, however many people there are.


@style.as_figure
def lorenz(
    values: Any,
    *,
    title: str = translatable("How evenly is it shared?"),
    what: str = translatable("the total"),
) -> Spec:
    """The Lorenz curve and Gini coefficient of a list of holdings, or of several as `{label: holdings}`."""
    what = shown(what)
    equality = {
        "type": "scatter",
        "name": tr("All equal (Gini 0)"),
        "x": [0, 1],
        "y": [0, 1],
        "mode": "lines",
    }
    traces = [equality | {"line": {"color": style.FAINT, "width": 1.5}, "hoverinfo": "skip"}]
    groups, sentences, halves = _labelled(values), [], {}
    held_title = tr("Share of {what} that they hold", what=what)
    table: list[list[Any]] = [
        [tr("Group"), tr("Poorest share of people (%)"), with_unit(held_title, "%"), tr("Gini")]
    ]
    for seat, (label, holdings) in enumerate(groups.items()):
        holdings = list(holdings) if hasattr(holdings, "__next__") else holdings
        curve, gini = inequality.lorenz(holdings), inequality.gini(holdings)
        kept = [*curve[: -1 : -(-len(curve) // STEPS)], curve[-1]]
        people, held = ([round(share, 5) for share in shares] for shares in zip(*kept, strict=True))
        name = tr("Gini {gini:.2f}", gini=gini)
        name = f"{label} ({name})" if label else name
        tip = tr("The poorest {people} hold {share}", people="%{x:.0%}", share="%{y:.0%}")
        traces.append(style.line(seat, name, people, held, hovertemplate=tip))
        if len(groups) == 1:
            traces[-1] |= {"fill": "tonexty", "fillcolor": style.tint(style.player_style(0).colour, 0.12)}
        table += [[label or tr("all"), 100 * poorest, 100 * share, gini] for poorest, share in kept]
        halves[label] = bare(_held_by(0.5, curve))
        sentences.append(
            tr(
                "{name}: the poorer half holds {half} of {what}, and the richest tenth {tenth}.",
                name=name,
                what=what,
                half=percent(_held_by(0.5, curve)),
                tenth=percent(1 - _held_by(0.9, curve)),
            )
        )
    return style.spec(
        traces,
        title=title,
        note=tr("The further a curve sags below the straight line, the less equal the shares."),
        caption=_poorer_half(halves, what),
        text=" ".join([tr("Lorenz curve."), *sentences]),
        table=table,
        height=400,
        legend=[trace["name"] for trace in traces],
        legend_traceorder="normal",
        xaxis=style.axis(tr("Share of people, from the poorest"), shares=True, range=[0, 1.01]),
        yaxis=style.axis(held_title, shares=True, range=[0, 1.02]),
    )


@style.as_figure
def tax_rates(
    brackets: Any,
    up_to: float | None = None,
    *,
    title: str = translatable("Marginal and average tax rates"),
    unit: str = "$",
) -> Spec:
    """Both rates at each income, for `[(start, rate), ...]`, or for several tables as `{label: brackets}`."""
    tables = {label: taxes.checked_brackets(table) for label, table in _labelled(brackets).items()}
    last_start = max(table[-1][0] for table in tables.values())
    top = (1.3 * last_start or 100_000) if up_to is None else amount("up_to", up_to)
    if not top:
        raise BadSetup("up_to is the highest income to draw, so it must be above 0.")
    traces, sentences, at_the_top, income = [], [], {}, unit + number(top, ",.0f")
    rows: list[list[Any]] = [
        [tr("Tax"), with_unit(tr("Taxable income"), unit), tr("Marginal rate (%)"), tr("Average rate (%)")]
    ]
    for seat, (label, table) in enumerate(tables.items()):
        starts = [start for start, _ in table if start < top]
        incomes = sorted({*starts, *(top * step / STEPS for step in range(STEPS + 1))})
        marginal = [taxes.marginal_rate(at, table) for at in [*starts, starts[-1]]]
        # At no income the average is 0 by convention, but the curve starts from the first rate.
        average = [round(taxes.average_rate(at, table), 5) if at else marginal[0] for at in incomes]
        lead, tip = f"{label}: " if label else "", tr("{value} at {place}", value="%{y}", place="%{x}")
        steps = style.line(seat, lead + tr("marginal rate"), [*starts, top], marginal, hovertemplate=tip)
        curve = style.line(
            seat if label else 1, lead + tr("average rate"), incomes, average, hovertemplate=tip
        )
        steps["line"] |= {"shape": "hv", "dash": "solid"}
        curve["line"] |= {"dash": "dot"}
        traces += [steps, curve]
        rows += [
            [label or tr("This tax"), at, 100 * taxes.marginal_rate(at, table), 100 * rate]
            for at, rate in zip(incomes, average, strict=True)
        ]
        at_the_top[label] = bare(average[-1])
        sentence = tr(
            "the marginal rate goes from {start} to {end}, and the average rate is {average} at {income}.",
            start=percent(marginal[0]),
            end=percent(marginal[-1]),
            average=percent(average[-1]),
            income=income,
        )
        sentences.append(lead + sentence if label else capital(sentence))
    return style.spec(
        traces,
        title=title,
        note=tr("The marginal rate is the tax on the next bit earned. The average is tax divided by income."),
        caption=_tax_taken(at_the_top, income, percent(marginal[-1])),
        text=" ".join(sentences),
        table=rows,
        height=350,
        legend=[trace["name"] for trace in traces],
        xaxis=style.axis(tr("Taxable income"), symbol=unit, showgrid=False, nticks=6, range=[0, top * 1.01]),
        yaxis=style.axis(tr("Tax rate"), shares=True, rangemode="tozero"),
    )


def _poorer_half(shares: Series, what: str) -> str:
    found = extremes(shares, percent)
    words = found._asdict() | {"what": what}
    if not found.are_level:
        return tr("The poorer half holds {high} of {what} for {top}, but {low} for {bottom}.", **words)
    if len(shares) > 1:
        return tr("The poorer half holds {high} of {what} in each case.", **words)
    return tr("The poorer half holds {high} of {what}.", **words)


def _tax_taken(shares: Series, income: str, marginal: str) -> str:
    found = extremes(shares, percent)
    words = found._asdict() | {"income": income, "marginal": marginal}
    if not found.are_level:
        return tr(
            "On a taxable income of {income}, tax takes {high} of the whole for {top}, "
            "but {low} for {bottom}.",
            **words,
        )
    if len(shares) > 1:
        return tr("On a taxable income of {income}, tax takes {high} of the whole in each case.", **words)
    return tr(
        "On a taxable income of {income}, tax takes {high} of the whole, "
        "and {marginal} of the last bit earned.",
        **words,
    )


def _labelled(given: Any) -> dict[str, Any]:
    """Several things by label, or one thing under no label."""
    if isinstance(given, Mapping) and given and all(hasattr(part, "__iter__") for part in given.values()):
        return shown_keys({str(label): part for label, part in given.items()})
    return {"": given}


def _held_by(poorest: float, curve: list[tuple[float, float]]) -> float:
    (left, below), (right, above) = next(pair for pair in pairwise(curve) if pair[1][0] >= poorest)
    return below + (above - below) * (poorest - left) / (right - left)
