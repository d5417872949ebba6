"""Where the money went, or any other asset: the ledger, added up by rule."""

from collections import Counter, defaultdict
from itertools import chain
from typing import Any

from boardlab.analysis.checks import match_of, paid_asset
from boardlab.analysis.comparison import Comparison
from boardlab.analysis.intervals import Estimate
from boardlab.analysis.network import revealed_ledger
from boardlab.analysis.simulation import Simulation
from boardlab.charts import style
from boardlab.charts.captions import in_quotes
from boardlab.charts.experiments import how_run, labels_of
from boardlab.charts.general import bar_chart
from boardlab.charts.series import Series
from boardlab.charts.style import Spec
from boardlab.charts.words import amount_of, axis_title, number, rough, series_of, shown, with_value
from boardlab.engine.box import Box
from boardlab.engine.flows import Flow
from boardlab.engine.match import Match
from boardlab.errors import BadSetup
from boardlab.language import plural, tr, translatable

MOST_RULES = 16
# For each way that a payment can go: its side of the chart, its name, its color and its hatching.
WAYS = {
    "to_bank": (-1, translatable("Paid to {bank}"), style.ORANGE, style.hatching(1)),
    "from_bank": (1, translatable("Received from {bank}"), style.BLUE, style.hatching(0)),
    "between": (1, translatable("Between players"), style.player_style(2).colour, style.hatching(2)),
}
Totals = dict[str, dict[str, float]]  # By rule, then by way.


@style.as_figure
def flows(x: Any, asset: str | None = None, *, title: str = "") -> Spec:
    """What each rule paid and took, in a match, a list of matches or a simulation.

    For a comparison, how that changed. Without `asset`, it is the game's first.
    """
    if isinstance(x, Comparison):
        return _changed_flows(x, asset, title)
    if isinstance(x, Simulation):
        box, games, paid = x.box.translated(), x.games, x.totals
        note = how_run(x) + " " + tr("Averages for one game, all players together.")
    else:
        matches = _matches(x)
        box, games, paid = matches[0].box, len(matches), _paid(matches)
        words = {"game": box.game.title, "seed": matches[0].seed, "games": games}
        if games == 1:
            note = tr("{game}, seed {seed:d}. All players together.", **words)
        else:
            note = tr("{game}, the average of {games} games. All players together.", **words)
    asset = paid_asset(box, asset)
    return _drawn(box, asset, _by_rule(box, asset, paid, games), title, note)


def _matches(x: Any) -> list[Match]:
    given = x if isinstance(x, list | tuple) and x else [x]
    matches = [match_of(one, wanted="a match, a list of matches or a simulation") for one in given]
    if len(titles := dict.fromkeys(match.game.title for match in matches)) > 1:
        raise BadSetup(f"The matches must be of one game, but these are of {series_of(titles)}.")
    return matches


def _paid(matches: list[Match]) -> Counter[Flow]:
    bank, paid = matches[0].game.bank, Counter[Flow]()
    for row in chain.from_iterable(map(revealed_ledger, matches)):
        way = "from_bank" if row.payer == bank else "to_bank" if row.payee == bank else "between"
        paid[row.reason, row.asset, way] += row.amount
    return paid


def _by_rule(box: Box, asset: str, paid: Counter[Flow], games: int) -> Totals:
    """The largest rules, from the one that gives players most to the one that takes most."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (reason, paid_in, way), amount in paid.items():
        if paid_in == asset:
            totals[box.rule(reason).title][way] += amount
    largest = sorted(totals, key=lambda rule: (-totals[rule].total(), rule))
    small = largest[MOST_RULES - 1 :] if len(largest) > MOST_RULES else []
    shown = [rule for rule in largest if rule not in small]
    shown.sort(key=lambda rule: totals[rule]["to_bank"] - totals[rule]["from_bank"])
    rows = {rule: totals[rule] for rule in shown}
    if small:
        others = plural("{count} other rule", "{count} other rules", len(small))
        rows[others] = sum((totals[rule] for rule in small), Counter())
    return {rule: {way: ways[way] / games for way in WAYS} for rule, ways in rows.items()}


def _drawn(box: Box, asset: str, totals: Totals, title: str, note: str) -> Spec:
    label, symbol = box.asset(asset).label, box.asset(asset).symbol
    traces, sentences = [], []
    table: list[list[Any]] = [
        [tr("Rule"), tr("Which way"), tr("{asset} per game", asset=axis_title(box, asset))]
    ]
    for way, (side, name, colour, hatching) in WAYS.items():
        name, amounts = tr(name, bank=tr(box.game.bank)), {rule: ways[way] for rule, ways in totals.items()}
        if any(amounts.values()):
            told = {rule: with_value(rule, amount_of(box, asset, amount)) for rule, amount in amounts.items()}
            across = [side * amount for amount in amounts.values()]
            texts = [f"{name}: {text}" for text in told.values()]
            paint = {"color": colour, "pattern": hatching}
            traces.append(style.bars(name, across, range(len(totals)), texts, width=0.7, marker=paint))
            table += [[rule, name, amount] for rule, amount in amounts.items() if amount]
            top = [told[rule] for rule in sorted(amounts, key=lambda rule: -amounts[rule]) if amounts[rule]]
            sentences.append(f"{name}, {amount_of(box, asset, sum(amounts.values()))}: {series_of(top, 5)}.")
    taken = [ways["to_bank"] for ways in totals.values()]
    given = [ways["from_bank"] + ways["between"] for ways in totals.values()]
    left, right = max(taken, default=0), max(given, default=0)
    room = (left + right or 1) * 0.2
    story = " ".join(sentences) or tr("No {asset} changed hands.", asset=label)
    return style.spec(
        [*traces, _written(taken, -1, symbol), _written(given, 1, symbol)],
        title=title or tr("Where the {asset} came from, and went", asset=label),
        note=note if totals else f"{note} {story}",
        caption=_largest_flows(totals) or story,
        text=f"{note} {story}",
        table=table,
        height=style.rows_height(list(totals) or [""], 28) + 44,
        showlegend=True,
        barmode="relative",
        legend_traceorder="normal",
        xaxis=style.asset_axis(box, asset, zerolinecolor=style.INK, nticks=7)
        | {"range": [-left - room * bool(left), right + room]},
        yaxis=style.name_axis(list(totals) or [""]),
    )


def _largest_flows(totals: Totals) -> str:
    def largest(way: str) -> str:
        most = max((ways[way] for ways in totals.values()), default=0)
        return series_of((in_quotes(rule) for rule, ways in totals.items() if 0 < ways[way] == most), 3)

    source, cost, between = map(largest, ("from_bank", "to_bank", "between"))
    words = {"source": source, "cost": cost, "rules": between}
    if between:
        if source and cost:
            return tr(
                "Apart from paying each other, players got the most from {source} "
                "and paid the most for {cost}.",
                **words,
            )
        if source:
            return tr("Apart from paying each other, players got the most from {source}.", **words)
        if cost:
            return tr("Apart from paying each other, players paid the most for {cost}.", **words)
        return tr("Players paid only each other, and most of all for {rules}.", **words)
    if source and cost:
        return tr("Players got the most from {source} and paid the most for {cost}.", **words)
    if source:
        return tr("Players got the most from {source}.", **words)
    return cost and tr("Players paid the most for {cost}.", **words)


def _written(amounts: list[float], side: int, symbol: str) -> Spec:
    texts = [f"{symbol}{number(amount)}" if amount else "" for amount in amounts]
    tips, left = [side * amount for amount in amounts], [side < 0] * len(amounts)
    return style.bar_labels(tips, range(len(amounts)), texts, left) | {"textfont": {"size": 13}}


def _biggest_change(rows: Series, box: Box, asset: str) -> str:
    """A caption, or nothing if no change is clear."""
    sizes = {label: abs(change.mean) for label, change in rows.items() if change.is_clear}
    if not sizes:
        return ""
    label = max(sizes, key=sizes.__getitem__)
    amount = amount_of(box, asset, rough(sizes[label]))
    if rows[label].mean > 0:
        effect = tr("which leaves the players {amount} better off per game", amount=amount)
    else:
        effect = tr("which leaves the players {amount} worse off per game", amount=amount)
    if list(sizes.values()).count(sizes[label]) > 1:
        return tr("One of the biggest clear changes is in “{rule}”, {clause}.", rule=label, clause=effect)
    return tr("The biggest clear change is in “{rule}”, {clause}.", rule=label, clause=effect)


def _changed_flows(compared: Comparison, asset: str | None, title: str) -> Spec:
    box, asset = compared.box.translated(), paid_asset(compared.box, asset)
    labels, bank = labels_of(compared), tr(box.game.bank)
    changed = list(compared.variants)[1:]
    most = max(3, 10 // len(changed))
    rows: Series = {}
    colours, left_out = [], False
    for seat, variant in enumerate(changed, start=1):
        lines = [line for line in compared.changed_lines(variant, knock_on=True) if line[1] == asset]
        costs = {line[0]: compared.cost(variant, [line]) for line in lines}
        left_out |= len(costs) > most
        for reason, change in sorted(costs.items(), key=lambda item: -abs(item[1].mean))[:most]:
            rule, case = box.rule(reason).title, labels[variant]
            label = (
                rule
                if len(changed) == 1
                else tr("{variant}: itself", variant=case)
                if rule == case
                else f"{case}: {rule}"
            )
            rows[f"{label} ({reason})" if label in rows else label] = change
            colours.append(style.player_style(seat).colour if change.is_clear else style.FAINT)
    symbol = box.asset(asset).symbol
    point = _biggest_change(rows, box, asset) or tr(
        "Compared with “{baseline}”, no rule clearly changes what {bank} pays or takes.",
        baseline=labels[compared.baseline],
        bank=bank,
    )
    notes = [
        how_run(compared),
        tr("To the right, players get more from {bank} or pay it less.", bank=bank),
        tr(style.WHISKERS),
        tr("Gray may be luck."),
        *[tr("Only the largest are shown.")] * left_out,
    ]
    return bar_chart(
        {"": rows or {tr("Every rule"): Estimate(0, 0, 0)}},
        lambda amount: f"{'−' if amount < 0 else '+' * (amount > 0)}{symbol}{number(abs(amount))}",
        style.asset_axis(box, asset, tr("Change per game: {asset}", asset=axis_title(box, asset)), nticks=7),
        title=shown(title) or tr("How the flow of {asset} changed, by rule", asset=box.asset(asset).label),
        note=" ".join(notes),
        colours=colours,
        caption=point,
        label_heading=tr("Rule"),
    )
