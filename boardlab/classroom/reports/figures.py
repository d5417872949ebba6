"""The class against the simulation. templates/codes.js redraws these three as result codes are typed."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from boardlab import charts
from boardlab.analysis import Simulation
from boardlab.charts import style
from boardlab.charts.holdings import bands, medians
from boardlab.charts.style import BLUE, FAINT, INK, ORANGE, Figure, Spec
from boardlab.charts.tables import Rows
from boardlab.charts.words import amount_of, as_typed, asset_title, axis_title, literal, percent
from boardlab.classroom.lessons.plan import Plan
from boardlab.classroom.reports.bell import BellGames
from boardlab.classroom.reports.cell_outputs import in_report
from boardlab.classroom.tables.codes import bell_round
from boardlab.classroom.tables.period import Period
from boardlab.language import plural, tr, tr_as

MOST_BARS = 40
BARS, ROW = 160, 26  # Heights in pixels: of the simulated seats' bars, and of one table's row.
FEWEST_ROWS = 6  # Room for codes to be typed in.


class Row(NamedTuple):
    label: str
    seats: list[tuple[int, bool]]  # Each student's seat: its final amount, and whether it won.
    stop: int  # The round in which the bell stopped the game, or 0 if it ran its full length.


def band(bots: BellGames, asset: str, tables: Mapping[str, Period], about: Spec) -> Figure:
    matches = {_with_bell(label, period): period.match for label, period in tables.items()}
    seats = dict(zip(matches, (period.seats_of_students for period in tables.values()), strict=True))
    figure = bands(bots.runs, asset, matches, "", seats)
    simulated = charts.summary(figure).partition(". ")[0].rstrip(".") + "."
    typical = medians(bots.runs, asset)
    ahead = [
        period.match.holdings[name][asset]
        > typical[min(bots.stop(bell_round(period.match)), len(typical) - 1) or -1]
        for period in tables.values()
        for name in period.seats_of_students
    ]
    label = bots.runs.box.translated().asset(asset).label
    if ahead:
        figure.layout.meta |= {"caption": _ahead(about, ahead, label)}
    _, *rows = figure.layout.meta["table"]
    # The simulated rows come first. Those of bots' tables give way to typed codes.
    about = about | {"rows_kept": sum(row[0] == rows[0][0] or not about["standing_in"] for row in rows)}
    about = about | _about(bots) | {"medians": typical, "ahead": ahead, "asset": label}
    return _taking_codes(figure, kind="band", simulated=simulated, **about)


def endings(bots: BellGames, asset: str, tables: Mapping[str, Period], about: Spec) -> Figure:
    box, rows = bots.runs.box.translated(), []
    for label, period in tables.items():
        match = period.match
        seats = [(match.holdings[name][asset], name in match.winners) for name in period.seats_of_students]
        rows.append(Row(literal(_with_bell(label, period)), sorted(seats), bots.stop(bell_round(match))))
    stops = sorted({row.stop for row in rows}) or [0]
    # A code that is typed into a report may bring a bell in any round.
    needed = {bots.stop(bell) for bell in range(bots.last_round)} if in_report() else stops
    games = {stop: bots.stopped_in(stop) if stop else bots.runs for stop in sorted(needed)}
    most = max(int(runs.results[asset].max()) for runs in games.values())
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if most < step * MOST_BARS)
    bins = range(0, most + 1, step)
    spreads = {stop: _spread(runs, asset, stop, bins) for stop, runs in games.items()}

    simulated = " ".join(spreads[stop]["text"] for stop in stops)
    wins = [won for row in rows for _, won in row.seats]
    winners = _winners(about, wins)
    ranges = [(amount, *spreads[row.stop]["range"]) for row in rows for amount, _ in row.seats]
    usual = sum(low <= amount <= high for amount, low, high in ranges)
    compared = plural(
        "{count} ended in the same range as nine in ten bots.",
        "{count} ended in the same range as nine in ten bots.",
        usual,
    )
    nobody = (
        tr("No table with these rules is in yet.")
        if "treatment" in about
        else tr("No table's result is in yet.")
    )
    strip = min(max(len(rows), FEWEST_ROWS) * ROW, 900)
    split = strip / (strip + BARS)
    labels = [row.label for row in rows] or [""]
    figure = style.chart(
        [_bars(rows, spreads, bins), _ranges(rows, spreads), _dots(rows, won=True), _dots(rows, won=False)],
        title=tr("{asset} at the end of {game}", asset=asset_title(box, asset), game=tr(box.game.title)),
        note=_endings_note(bots.bell_matters),
        caption=f"{winners} {compared}" if wins else nobody,
        text=f"{simulated} {winners}",
        table=_endings_table(axis_title(box, asset), rows, spreads, bins),
        height=strip + BARS + 110,
        headroom=10,
        bargap=0.08,
        showlegend=True,
        xaxis=style.asset_axis(box, asset, anchor="y2", zeroline=False),
        yaxis=style.axis(shares=True, domain=[split + 0.04, 1], nticks=4),
        yaxis2=style.name_axis(labels, domain=[0, split], showgrid=True, gridcolor=style.GRID)
        | {"ticktext": labels},
    )
    about = about | _about(bots) | {"heights": {"bars": BARS, "row": ROW, "strip": strip}}
    by_round = {str(stop): spread for stop, spread in spreads.items()}
    return _taking_codes(figure, kind="endings", rows=[*map(list, rows)], spreads=by_round, **about)


def _endings_note(bell_matters: bool) -> str:
    if bell_matters:
        return tr(
            "Gray: games by bots, stopped in the same rounds as ours. "
            "Stars and rings: the players at each table."
        )
    return tr(
        "Gray: games by bots. Stars and rings: the players at each table. "
        "If the bell stopped one of our games, bots finished it."
    )


def _endings_table(heading: str, rows: list[Row], spreads: Mapping[int, Spec], bins: range) -> Rows:
    """A row for each player at a table, and then one for each gray bar."""
    usual = [tr("Nine in ten bots, from"), tr("Nine in ten bots, to")]
    ends = [tr("{heading}, from", heading=heading), tr("{heading}, to", heading=heading)]
    yield [tr_as("played", "Game"), *ends, tr("Won"), *usual, tr("Share of bots (%)")]
    for label, seats, stop in rows:
        game = as_typed(label)
        yield from ([game, amount, amount, won, *spreads[stop]["range"], None] for amount, won in seats)
    for start, share in zip(bins, _bars(rows, spreads, bins)["y"], strict=True):
        yield [tr("Simulated"), start, start + bins.step - 1, None, None, None, 100 * share]


def _winners(about: Spec, wins: list[bool]) -> str:
    if about["standing_in"]:
        return plural(
            "At the bots' tables, {won} of {count} player won.",
            "At the bots' tables, {won} of {count} players won.",
            len(wins),
            won=sum(wins),
        )
    return plural(
        "In the class, {won} of {count} player won.",
        "In the class, {won} of {count} players won.",
        len(wins),
        won=sum(wins),
    )


def _ahead(about: Spec, ahead: list[bool], asset: str) -> str:
    blanks = {"ahead": sum(ahead), "asset": asset}
    if about["standing_in"]:
        return plural(
            "At the bots' tables, {ahead} of {count} player ended with more {asset} than a typical bot.",
            "At the bots' tables, {ahead} of {count} players ended with more {asset} than a typical bot.",
            len(ahead),
            **blanks,
        )
    return plural(
        "In the class, {ahead} of {count} player ended with more {asset} than a typical bot.",
        "In the class, {ahead} of {count} players ended with more {asset} than a typical bot.",
        len(ahead),
        **blanks,
    )


def _with_bell(label: str, period: Period) -> str:
    bell = bell_round(period.match)
    return tr("{table}, bell in round {round}", table=label, round=bell) if bell else label


def _about(bots: BellGames) -> Spec:
    return {"game": bots.runs.game.id, "last_round": bots.last_round, "bell_matters": bots.bell_matters}


def _spread(runs: Simulation, asset: str, stop: int, bins: range) -> Spec:
    """How the seats of these games ended: as the share in each bar, as a range, and in words."""
    ended = runs.results[asset]
    counts = Counter(ended // bins.step)
    amounts = [int(ended.quantile(share, "nearest")) for share in (0.05, 0.95)]
    figures = zip(("low", "high", "middle"), (*amounts, ended.median()), strict=True)
    blanks = {name: amount_of(runs.box.translated(), asset, amount) for name, amount in figures}
    if stop:
        text = tr(
            "Bots stopped in round {round} had a median of {middle} (nine in ten: {low} to {high}).",
            round=stop,
            **blanks,
        )
    else:
        won = plural(
            "In {count} simulated game of full length, {share} of players won.",
            "In {count} simulated games of full length, {share} of players won.",
            runs.games,
            share=percent(runs.results.won.mean()),
        )
        typical = tr(
            "A typical one ended with {middle}, and nine in ten ended with {low} to {high}.", **blanks
        )
        text = f"{won} {typical}"
    shares = [round(counts[index] / len(ended), 6) for index in range(len(bins))]
    return {"shares": shares, "range": amounts, "text": text}


def _bars(rows: list[Row], spreads: Mapping[int, Spec], bins: range) -> Spec:
    """Each round weighs as much in the bars as it does among the class's seats."""
    shares = [spreads[row.stop]["shares"] for row in rows for _ in row.seats] or [spreads[0]["shares"]]
    return {
        "type": "bar",
        "name": tr("Share of bots"),
        "x": [start + (bins.step - 1) / 2 for start in bins],
        "y": [round(sum(bar) / len(shares), 6) for bar in zip(*shares, strict=True)],
        "marker": {"color": FAINT},
        "hovertemplate": tr("{share} of bots", share="%{y}") + "<extra></extra>",
    }


def _ranges(rows: list[Row], spreads: Mapping[int, Spec]) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": tr("Nine in ten bots, in games as long"),
        "x": [amount for row in rows for amount in (*spreads[row.stop]["range"], None)],
        "y": [index for index in range(len(rows)) for _ in range(3)],
        "yaxis": "y2",
        "line": {"color": FAINT, "width": 8},
        "opacity": 0.5,
        "hoverinfo": "skip",
    }


def _dots(rows: list[Row], won: bool) -> Spec:
    across, down = [], []
    for row, (_, seats, _) in enumerate(rows):
        for index, (amount, has_won) in enumerate(seats):
            # Seats that ended level are fanned out, or one would hide the others.
            level = [other for other, seat in enumerate(seats) if seat[0] == amount]
            if has_won == won:
                across.append(amount)
                down.append(round(row + 0.7 * ((level.index(index) + 0.5) / len(level) - 0.5), 3))
    star = {"symbol": "star", "size": 15, "color": BLUE}
    ring = {"symbol": "circle-open", "size": 10, "color": ORANGE, "line": {"width": 2.5}}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": tr("Won") if won else tr("Did not win"),
        "x": across,
        "y": down,
        "yaxis": "y2",
        "marker": star if won else ring,
        "cliponaxis": False,
        "hovertemplate": "%{x}<extra></extra>",
    }


def predictions(plan: Plan, totals: list[int], answer: int | None) -> Figure:
    choices = [tr(option) for option in plan.options]
    labels = [f"✓ {option}" if index == answer else option for index, option in enumerate(choices)]
    options = [option.rstrip(".") for option in choices]
    found = "" if answer is None else tr("What we found: {option}.", option=options[answer])
    each = "; ".join(f"{option}: {total}" for option, total in zip(choices, totals, strict=True))
    counts = tr("Predictions. {each}.", each=each) if any(totals) else tr("No predictions are in yet.")
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": totals,
        "y": list(range(len(totals))),
        "marker": {"color": [BLUE if answer in (index, None) else FAINT for index in range(len(totals))]},
        "texttemplate": "%{x}",
        "textposition": "outside",
        "textfont": {"color": INK},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    figure = style.chart(
        [bars],
        title=tr("What the class predicted"),
        note=tr(plan.prediction) + ("" if answer is None else " " + tr("A check mark shows what we found.")),
        caption=_predicted(options, totals, answer),
        text=f"{counts} {found}".strip(),
        table=[
            [tr("Prediction"), tr("Students"), tr("What we found")],
            *(
                [option, totals[at], None if answer is None else at == answer]
                for at, option in enumerate(choices)
            ),
        ],
        height=style.rows_height(labels, width=34),
        xaxis=style.axis(tr("Students"), range=[0, max(5, *totals) * 1.1]),
        yaxis=style.name_axis(labels, width=34),
    )
    return _taking_codes(figure, kind="predictions", options=choices, answer=answer, found=found)


def _predicted(options: list[str], totals: list[int], answer: int | None) -> str:
    most, students = max(totals), sum(totals)
    if not most:
        return tr("No predictions are in yet.")
    if answer is not None:
        return plural(
            "{some} of {count} student predicted what we found: “{option}”.",
            "{some} of {count} students predicted what we found: “{option}”.",
            students,
            some=totals[answer],
            option=options[answer],
        )
    if totals.count(most) > 1:
        return tr(
            "{leaders} predictions tie for the lead, each with {most} of {students} students.",
            leaders=totals.count(most),
            most=most,
            students=students,
        )
    return plural(
        "The top prediction, from {some} of {count} student, is “{option}”.",
        "The top prediction, from {some} of {count} students, is “{option}”.",
        students,
        some=most,
        option=options[totals.index(most)],
    )


def _taking_codes(figure: Figure, **about: Any) -> Figure:
    figure.layout.meta = {**figure.layout.meta, "codes": about}
    return figure
