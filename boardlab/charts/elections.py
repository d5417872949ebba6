"""Counting rules, and power in a weighted vote."""

from collections.abc import Sequence
from typing import Any

from boardlab.analysis.checks import amounts
from boardlab.analysis.power import banzhaf, shapley_shubik
from boardlab.analysis.voting import Tally, tally
from boardlab.charts import style
from boardlab.charts.captions import in_quotes
from boardlab.charts.general import bar_chart
from boardlab.charts.series import bare
from boardlab.charts.style import Spec
from boardlab.charts.words import number, percent, series_of, shown, shown_keys, wrapped
from boardlab.errors import BadSetup
from boardlab.language import plural, tr, translatable

# Each method's name, and what its scores count.
RULES = {
    "plurality": (translatable("Plurality"), translatable("first choices")),
    "runoff": (translatable("Runoff"), translatable("votes in own last round")),
    "instant_runoff": (translatable("Instant runoff"), translatable("votes in own last round")),
    "borda": (translatable("Borda"), translatable("points")),
    "condorcet": (translatable("Condorcet"), translatable("rivals beaten head to head")),
}
COLUMN = 14  # Letters that fit across one method's bars.
BARE_AXIS: Spec = {"showticklabels": False, "showgrid": False, "zerolinecolor": style.FAINT}


@style.as_figure
def counting_rules(ballots: Any, *, title: str = translatable("The same ballots, counted five ways")) -> Spec:
    """Every candidate's score under each rule, with the winners starred. `ballots` are as for `tally`."""
    ballots = list(ballots) if hasattr(ballots, "__next__") else ballots
    counts = {method: tally(ballots, method) for method in RULES}
    in_order = sorted(counts["plurality"].scores, key=str)
    candidates = shown_keys({candidate: candidate for candidate in in_order})  # By the name that is drawn.
    traces, headings, axes, sentences = [], [], {}, []
    for column, (method, count) in enumerate(counts.items()):
        name, unit = map(tr, RULES[method])
        suffix, left = str(column + 1) if column else "", column / len(RULES)
        traces.append(_scores(name, count, candidates) | {"xaxis": f"x{suffix}"})
        scale = {"domain": [left, left + 0.185], "range": [0, 1.9 * max(1, *count.scores.values())]}
        axes[f"xaxis{suffix}"] = BARE_AXIS | scale
        beside = style.NOTE | {"x": left}
        below = wrapped(unit, COLUMN) if count.winners else tr("<b>No winner:</b> none<br>beats every rival")
        headings += [
            beside
            | {"text": f"<b>{wrapped(name, COLUMN)}</b>", "y": 1, "yanchor": "bottom", "font": {"size": 12}},
            beside | {"text": below, "y": 0, "yanchor": "top", "font": {"size": 12, "color": style.MUTED}},
        ]
        winners = [label for label, candidate in candidates.items() if candidate in count.winners]
        if len(winners) > 1:
            sentences.append(tr("{rule}: {winners}, tied.", rule=name, winners=series_of(winners)))
        else:
            sentences.append(f"{name}: {winners[0]}." if winners else tr("{rule}: no winner.", rule=name))
    agreed = len({frozenset(count.winners) for count in counts.values()}) == 1
    verdict = tr("All five rules agree.") if agreed else tr("The rules do not all give the same result.")
    cast = plural("{count} ballot.", "{count} ballots.", sum(counts["plurality"].scores.values()))
    above, below_bars = (
        max(str(note["text"]).count("<br>") for note in headings[side::2]) for side in (0, 1)
    )
    return style.spec(
        traces,
        title=title,
        note=" ".join([cast, tr("A star marks a winner."), verdict]),
        caption=_who_wins(counts, candidates),
        text=" ".join([tr("Winners by counting rule."), *sentences, verdict]),
        table=[
            [tr("Way of counting"), tr("Candidate"), tr("Score"), tr("What the score counts"), tr("Winner")],
            *(
                [tr(name), label, count.scores[candidate], tr(unit), candidate in count.winners]
                for (name, unit), count in zip(RULES.values(), counts.values(), strict=True)
                for label, candidate in candidates.items()
            ),
        ],
        height=style.rows_height(list(candidates), 44, width=16) - 36 + 16 * below_bars,
        headroom=24 + 16 * above,
        margin_b=34 + 16 * below_bars,
        annotations=headings,
        yaxis=style.name_axis(list(candidates), width=16),
        **axes,
    )


@style.as_figure
def power(quota: float, weights: Any, *, title: str = translatable("Power against weight")) -> Spec:
    """Each member's share of the votes beside both indices of power. `weights` may be `{name: weight}`."""
    votes = amounts("The weights", weights)
    names = list(weights.keys()) if hasattr(weights, "keys") else range(1, len(votes) + 1)
    members = [
        tr("Member {number:d}", number=name) if isinstance(name, int) else shown(name) for name in names
    ]
    labels = [f"{member} ({number(weight)})" for member, weight in zip(members, votes, strict=True)]
    if len(set(labels)) < len(labels):
        raise BadSetup("Two members have the same name. Give each their own.")
    swings = banzhaf(quota, votes)
    held = [weight / sum(votes) for weight in votes]
    shares = {
        tr("Share of the votes"): held,
        tr("Banzhaf power"): swings,
        tr("Shapley–Shubik power"): shapley_shubik(quota, votes),
    }
    powerless = [label for label, share in zip(labels, swings, strict=True) if not share]
    verdict = plural(
        "{members} can never decide the result.",
        "{members} can never decide the result.",
        len(powerless),
        members=series_of(powerless, 4),
    )
    return bar_chart(
        {name: dict(zip(labels, map(bare, values), strict=True)) for name, values in shares.items()},
        percent,
        style.axis(tr("Share"), shares=True),
        title=shown(title),
        note=tr(
            "Winning takes {quota} of {total} votes. A member's are in parentheses.",
            quota=number(quota),
            total=number(sum(votes)),
        ),
        verdict=verdict if powerless else "",
        label_heading=tr("Member (votes)"),
        caption=_least_fair(labels, held, swings),
    )


def _who_wins(counts: dict[str, Tally], candidates: dict[Any, Any]) -> str:
    results = {frozenset(count.winners) for count in counts.values()}
    winners = [label for label in candidates if any(candidates[label] in result for result in results)]
    names = series_of(map(in_quotes, winners), 4)
    if len(results) == 1 and winners[1:]:
        return tr("{names} tie under all five ways of counting.", names=names)
    if len(results) == 1:
        return tr("{name} wins under all five ways of counting.", name=names)
    if len(winners) == 1:
        return tr("{name} wins under every way of counting that finds a winner.", name=names)
    if any(len(result) > 1 for result in results):
        return tr(
            "The way of counting changes the result: with the same ballots, {names} can each win or tie.",
            names=names,
        )
    return tr(
        "The way of counting changes the result: with the same ballots, {names} can each win.", names=names
    )


def _least_fair(labels: list[str], votes: Sequence[float], power: Sequence[float]) -> str:
    """Of the member whose power is furthest from their share of the votes."""
    label, held, swings = max(zip(labels, votes, power, strict=True), key=lambda row: abs(row[1] - row[2]))
    if percent(held) == percent(swings):
        return tr("Each member's share of the power is about the same as their share of the votes.")
    return tr(
        "“{name}” has {votes} of the votes but {power} of the power to swing a result.",
        name=label.rpartition(" (")[0],
        votes=percent(held),
        power=percent(swings),
    )


def _scores(rule: str, count: Tally, candidates: dict[Any, Any]) -> Spec:
    scores = [count.scores[candidate] for candidate in candidates.values()]
    won = [candidate in count.winners for candidate in candidates.values()]
    colours = [style.player_style(row).colour for row in range(len(candidates))]
    written = [f"<b>{number(at)} ★</b>" if wins else number(at) for at, wins in zip(scores, won, strict=True)]
    texts = [f"{rule}, {label}: {number(score)}" for label, score in zip(candidates, scores, strict=True)]
    paint = {"color": colours, "opacity": [1 if wins else 0.35 for wins in won]}
    bars = style.bars(rule, scores, range(len(candidates)), texts, width=0.66, marker=paint, text=written)
    return bars | {"textposition": "outside", "constraintext": "none", "cliponaxis": False}
