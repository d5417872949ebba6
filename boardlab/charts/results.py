"""How simulated games ended: who won, and how the outcomes are spread."""

from collections import Counter
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any, NamedTuple

from boardlab.analysis.display import bot_label
from boardlab.analysis.intervals import Estimate, Sample, is_numeric, level
from boardlab.analysis.tournaments import Tournament
from boardlab.charts import style
from boardlab.charts.callouts import Callout, placed
from boardlab.charts.captions import each_bar, extremes, in_quotes
from boardlab.charts.experiments import (
    Experiment,
    Measure,
    check_experiment,
    column_title,
    first_of,
    group_label,
    how_run,
    variants_of,
    winners_are_fixed,
)
from boardlab.charts.general import bar_chart, with_interval
from boardlab.charts.series import Series, bare, finite
from boardlab.charts.style import WHISKERS, Spec
from boardlab.charts.tables import with_ends, with_unit
from boardlab.charts.words import WEALTH, capital, literal, percent, series_of, shown, shown_keys
from boardlab.engine.game import as_title
from boardlab.errors import BadSetup, quoted
from boardlab.language import plural, tr, tr_as, translatable

MOST_BARS = 48
OF_WHOLE_GAMES = ("ending", "rounds", "turns")
WHITE_EDGE = {"color": style.PAPER, "width": 1}


class Group(NamedTuple):
    """The seats that share a color in a chart: those of one bot, or of one variant."""

    seat: int  # Whose color it has.
    values: list[Any]
    seats: list[int]  # How many it has in each game.

    def share(self, kinds: list[Any], kind: object) -> Estimate:
        """How often it is `kind`, when `kinds` says what each of its values is."""
        return level(Sample.of([own == kind for own in kinds], self.seats))


@style.as_figure
def wins(runs: Any, by: str | None = None, *, title: str = translatable("How often do players win?")) -> Spec:
    """The share of games won: by player, or by a column such as "bot". In a comparison, by variant."""
    check_experiment(runs)
    variants = variants_of(runs)
    by = by or ("player" if len(variants) == 1 or winners_are_fixed(runs) else "all")
    series = {
        label: {group_label(by, group): won for group, _, won in variant.means(by, ["won"])}
        for label, variant in variants.items()
    }
    if by == "all" and len(variants) > 1:
        series = {"": {label: point for label, points in series.items() for point in points.values()}}
    rows, own_colours = len(next(iter(series.values()))), len(series) == 1 and by in ("player", "all")
    chances = each_bar(series)
    found = extremes(chances, percent, str)
    if not found.are_level:
        point = found.both_ends(tr("the chance to win"))
    elif len(chances) > 1:
        point = tr("The chance to win is {chance} in every case.", chance=found.high)
    else:
        point = tr("The chance to win is {chance}.", chance=found.high)
    return bar_chart(
        series,
        percent,
        style.axis(tr("Chance to win"), shares=True),
        caption=point,
        label_heading=tr("Case") if by == "all" else column_title(by),
        title=shown(title),
        note=f"{how_run(runs)} {tr(WHISKERS)}",
        colours=[style.player_style(row).colour for row in range(rows)] if own_colours else (),
    )


@style.as_figure
def tournament(
    played: Any, measure: str = "won", *, title: str = translatable("Which bot plays best?")
) -> Spec:
    """Each bot's chance to win, or its mean of another measure. Those that clearly win less are gray."""
    check_experiment(played, Tournament)
    first = next(iter(played.lineups.values()))
    means, measured = played.means(measure), Measure(first, measure)
    behind, verdict = played.clearly_behind() if measure == "won" else [], ""
    means, behind = {bot_label(bot): mean for bot, mean in means.items()}, list(map(bot_label, behind))
    if measure == "won":
        ahead = [in_quotes(bot) for bot in means if bot not in behind]
        verdict = tr("{bot} clearly wins most.", bot=ahead[0])
        if ahead[1:]:
            verdict = tr("Too close to call: {labels}.", labels=series_of(ahead, 4))
    found = extremes(means, measured.level)
    if measure == "won":  # The bots met the same luck, which tells them apart better than their intervals do.
        found = found._replace(may_be_luck=min(means, key=means.__getitem__) not in behind)
    point = found.both_ends(measured.subject)
    if found.are_level:
        point = capital(tr("{subject} is {value} for every bot.", subject=measured.subject, value=found.high))
    how = tr(
        "{game} with {players}, {games} for each of {lineups} lineups, seed {seed:d}.",
        game=played.game.title,
        players=plural("{count} player", "{count} players", len(first.players)),
        games=plural("{count} game", "{count} games", played.games),
        lineups=len(played.lineups),
        seed=played.seed,
    )
    return bar_chart(
        {"": means},
        measured.level,
        measured.axis(),
        title=shown(title),
        verdict=verdict,
        label_heading=tr("Bot"),
        caption=point,
        note=" ".join([how, tr(WHISKERS), *[tr("Gray bots clearly win less.")] * bool(behind)]),
        colours=[style.FAINT if bot in behind else style.BLUE for bot in means],
    )


@style.as_figure
def outcomes(runs: Any, measure: str = WEALTH, marks: Any = None, *, title: str = "") -> Spec:
    """A histogram of any column of `results` or `details`, for each bot or each variant.

    `marks` points out values of your own, as `{"Ana": 12}`. A column of words, such as "out", gets bars.
    """
    check_experiment(runs)
    points = _marks(marks)
    column = first_of(runs).columns.get(measure) if isinstance(measure, str) else None
    if column and (isinstance(column[0], bool) or not is_numeric(column)):
        if points:
            raise BadSetup(f"marks need a measure that is a number, which {measure!r} is not.")
        return _kinds(runs, _groups(runs, measure), measure, title)
    measured, groups = Measure(runs, measure), _groups(runs, measure)
    found = {value for group in groups.values() for value in group.values}
    every = [*found, *points.values()]
    whole = all(value == round(value) for value in every)
    start, width, count = _bins(min(every), max(every), max(8, MOST_BARS // max(2, len(groups))), whole)
    edges = [start + width * step - 0.5 * whole for step in range(count + 1)]
    traces, averages = [], {}
    spans = [(left + 0.5 * whole, right - 0.5 * whole) for left, right in pairwise(edges)]
    heading = with_unit(measured.title, measured.symbol)
    table: list[list[Any]] = [
        [
            tr("Group"),
            tr("{heading}, from", heading=heading),
            tr("{heading}, to", heading=heading),
            *with_ends(f"{_share_title(measure)} (%)"),
        ]
    ]
    for label, group in groups.items():
        bins = [(value - start) // width for value in group.values]
        shares = {span: group.share(bins, step) for step, span in enumerate(spans)}
        traces.append(_columns(group.seat, label, shares, measured, len(groups)))
        table += [[label, *span, *share.times(100)] for span, share in shares.items()]
        averages[label] = level(Sample.of(group.values, group.seats))
    means = [
        tr("{value} for {label}", value=with_interval(mean, measured.level), label=label)
        for label, mean in averages.items()
    ]
    table += [[tr("Marked: {label}", label=label), at, at, None, None, None] for label, at in points.items()]
    callouts = [
        Callout((at - edges[0]) / (edges[-1] - edges[0]), 0, label, style.INK, {"x": at, "y": 0})
        for label, at in points.items()
    ]
    if points:
        look = {"symbol": "diamond", "size": 12, "color": style.INK, "line": WHITE_EDGE}
        texts = [f"{label}: {measured.level(value)}" for label, value in points.items()]
        dots = style.dots(list(points.values()), [0] * len(points), texts, marker=look)
        traces.append(dots | {"cliponaxis": False, "showlegend": False})
    marked = series_of(
        tr("{label} at {value}", label=label, value=measured.level(value)) for label, value in points.items()
    )
    seen = [measured.level(min(found)), measured.level(max(found))]
    average = tr("The average is {averages}.", averages=series_of(means, 4))
    sentences = [
        tr("{measure} runs from {low} to {high}.", measure=measured.title, low=seen[0], high=seen[1]),
        tr("The average, with its margin of error, is {averages}.", averages=series_of(means)),
        *[tr("Marked: {label}", label=marked) + "."] * bool(points),
    ]
    return style.spec(
        traces,
        title=title or measured.title,
        note=f"{how_run(runs)} {tr(WHISKERS)} {average}",
        caption=_averages(measured, averages, seen),
        text=" ".join(sentences),
        table=table,
        height=330,
        legend=groups if len(groups) > 1 else (),
        bargap=0.08,
        annotations=placed(callouts),
        xaxis=style.axis(measured.title, symbol=measured.symbol, showgrid=False, zeroline=False)
        | {"range": [edges[0], edges[-1]]}
        | (style.whole_steps(edges[-1] - edges[0]) if whole else {}),
        yaxis=style.axis(_share_title(measure), shares=True, rangemode="tozero"),
    )


def _averages(measured: Measure, averages: Series, seen: list[str]) -> str:
    found = extremes(averages, measured.rounded)
    if seen[0] == seen[1]:
        return tr("The result is {value} every time.", value=seen[0])
    if found.are_level:
        told = translatable("{subject} is about {high}, but single results run from {least} to {most}.")
    elif found.may_be_luck:
        told = translatable("{subject} is {high} for {top} and {low} for {bottom}, but that gap may be luck.")
    else:
        told = translatable("{subject} is {high} for {top} and {low} for {bottom}.")
    return capital(tr(told, subject=measured.subject, least=seen[0], most=seen[1], **found._asdict()))


def _share_title(measure: str) -> str:
    return tr("Share of games") if measure in OF_WHOLE_GAMES else tr("Share of players")


def _groups(runs: Experiment, measure: str) -> dict[str, Group]:
    groups = {}
    for number, (label, variant) in enumerate(variants_of(runs).items()):
        for bot, rows in variant.groups("bot" if variant is runs else "all").items():
            values = [variant.columns[measure][row] for row in rows]
            # A bot has the color of its first seat, as in the other charts.
            name, seat = (bot_label(bot), rows[0]) if variant is runs else (label, number)
            groups[name] = Group(seat, values, variant.seats_by_game(rows))
    return groups


def _bins(low: float, high: float, most: int, whole: bool) -> tuple[float, float, int]:
    """The start, width and number of bins that have round edges and reach from `low` to `high`."""
    rough = max((high - low) / most, 1 if whole else 1e-9)
    scale = 10.0 ** floor(log10(rough))
    width = next(step * scale for step in (1, 2, 5, 10) if step * scale >= rough)
    start = floor(low / width) * width
    return start, width, ceil((high - start) // width) + 1


def _columns(seat: int, label: str, shares: Series, measured: Measure, groups: int) -> Spec:
    """`shares` go by the lowest and the highest value of each bin."""
    texts = []
    for span, share in shares.items():
        low, high = map(measured.level, span)
        values = low if low == high else tr("{low} to {high}", low=low, high=high)
        texts.append(f"{label}, {values}: {with_interval(share, percent)}")
    points = [
        share._replace(mean=round(share.mean, 5)) if share.mean else bare(0) for share in shares.values()
    ]
    colour = style.tint(style.player_style(seat).colour, 0.7)
    return {
        "type": "bar",
        "name": literal(label),
        "x": [(left + right) / 2 for left, right in shares],
        "y": [point.mean for point in points],
        "marker": {"color": colour, "pattern": style.hatching(seat, 6)},
        "error_y": style.whiskers(points) | {"thickness": 1, "width": 3 if groups == 1 else 0},
    } | style.hover(texts)


def _kinds(runs: Any, groups: dict[str, Group], measure: str, title: str) -> Spec:
    def worded(kind: Any) -> str:
        if kind is None or kind != kind:
            return tr("Still in") if measure == "out" else tr_as("no value", "None")
        if isinstance(kind, bool):
            return tr("Yes") if kind else tr("No")
        if measure in ("out", "ending"):
            return first_of(runs).box.translated().rule(kind).title
        return group_label(measure, kind) if measure in ("player", "bot") else tr(as_title(str(kind)))

    kinds = {label: list(map(worded, group.values)) for label, group in groups.items()}
    counts = Counter(kind for own in kinds.values() for kind in own)
    commonest_first = sorted(counts, key=lambda kind: (counts[kind], kind), reverse=True)
    series: dict[str, Series] = {
        label if len(groups) > 1 else "": {kind: group.share(kinds[label], kind) for kind in commonest_first}
        for label, group in groups.items()
    }
    found = extremes({kind: bare(counts[kind]) for kind in commonest_first}, str)
    is_tied = list(counts.values()).count(max(counts.values())) > 1
    if measure in OF_WHOLE_GAMES:
        share = tr("{share} of games", share=percent(max(counts.values()) / counts.total()))
    else:
        share = tr("{share} of players", share=percent(max(counts.values()) / counts.total()))
    point = tr("Overall, the most common result is {result}, with {share}.", result=found.top, share=share)
    if is_tied:
        point = tr(
            "Overall, the most common results are {results}, with {share} each.",
            results=found.top,
            share=share,
        )
    titles = {"out": tr("What put players out"), "ending": tr("How the games ended")}
    return bar_chart(
        series,
        percent,
        style.axis(_share_title(measure), shares=True),
        caption=point,
        label_heading=tr("Result"),
        title=shown(title) or titles.get(measure) or tr(as_title(measure)),
        note=f"{how_run(runs)} {tr(WHISKERS)}",
    )


def _marks(marks: Any) -> dict[str, float]:
    if marks is None:
        return {}
    if not hasattr(marks, "items") or hasattr(marks, "columns"):
        raise BadSetup(f"marks must map labels to values, as in {{'Ana': 12}}, not {quoted(marks)}.")
    return shown_keys({str(label): finite(f"The mark {quoted(label)}", at) for label, at in marks.items()})
