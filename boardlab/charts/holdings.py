"""Holdings as games go on. For many games, the typical path and the band that most keep to."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import ceil
from typing import Any

from boardlab.analysis.checks import match_of
from boardlab.analysis.simulation import Simulation
from boardlab.charts import style
from boardlab.charts.captions import extremes
from boardlab.charts.experiments import check_experiment, first_of, how_run, variants_of
from boardlab.charts.series import bare
from boardlab.charts.style import Figure, Spec
from boardlab.charts.tables import Rows
from boardlab.charts.trajectories import lines, match_chart
from boardlab.charts.words import (
    WEALTH,
    amount_in_a_sentence,
    amount_of,
    asset_label,
    asset_title,
    axis_title,
    literal,
    series_of,
    shown_keys,
)
from boardlab.engine.box import Box
from boardlab.engine.game import Game
from boardlab.engine.match import Match
from boardlab.errors import BadSetup, quoted
from boardlab.language import plural, tr, translatable

MOST_GAMES = 1000
MOST_ROUNDS = 60  # Drawn, so that a figure stays small however long a game is.
MOST_BANDS = 8
MOST_VARIANT_BANDS = 3
TYPICAL = translatable("A line is the typical (median) player.")
Seats = Mapping[str, list[str]]
Paths = Sequence[Sequence[int]]  # For each of some players in some games, the amount after each round.


def wealth(x: Any, turns: int | None = None, *, matches: Any = (), title: str = "") -> Figure:
    """Each player's wealth, as the game counts it. See `trajectory`."""
    return trajectory(x, WEALTH, turns, matches=matches, title=title)


def votes(x: Any, turns: int | None = None, *, matches: Any = (), title: str = "") -> Figure:
    """Each player's votes, in a game that has them. See `trajectory`."""
    return trajectory(x, "votes", turns, matches=matches, title=title)


def trajectory(x: Any, asset: str, turns: int | None = None, *, matches: Any = (), title: str = "") -> Figure:
    """For a match or its panel, a line for each player; for a simulation, bands.

    `turns` keeps only the first rows of a match's history. `matches` are laid over a simulation's bands.
    """
    if hasattr(x, "trajectories"):
        if turns is not None:
            raise BadSetup("turns= cuts one match short. A simulation is drawn whole, round by round.")
        return bands(x, asset, matches, title)
    match = match_of(x, wanted="a match, its panel, or a simulation")
    if matches:
        raise BadSetup("matches= lays real games over a simulation, and this is a single match.")
    return match_chart(match, asset, turns, title)


def bands(runs: Any, asset: str, matches: Any, title: str, seats: Seats | None = None) -> Figure:
    """A median for each player, or each variant. Under real matches, one gray band for all the bots.

    `seats` names the players to draw of each match, by its label. Without it, all are drawn.
    """
    check_experiment(runs)
    first = first_of(runs)
    box, real = first.box, _labelled(matches, runs.game)
    seats = shown_keys(seats or {})
    by_seat = {label: _by_seat(variant, asset) for label, variant in variants_of(runs).items()}
    paths: dict[str, Paths] = {label: list(chain(*own)) for label, own in by_seat.items()}
    if len(paths) > 1:
        banded = list(paths.values())[: 1 if len(paths) > MOST_VARIANT_BANDS else None]
        traces = [_band(own, style.player_style(seat).colour) for seat, own in enumerate(banded)]
        traces += [_median(seat, label, own) for seat, (label, own) in enumerate(paths.items())]
        key = tr("A band holds the middle 80% of the players in each case.")
        if len(banded) == 1:
            key = tr(
                "A band holds the middle 80% of the players with “{variant}”.", variant=next(iter(paths))
            )
        key = f"{tr(TYPICAL)} {key}"
    elif real:
        (amounts,) = paths.values()
        median = _median(0, tr("Typical bot (median)"), amounts) | {"line": {"color": style.INK, "width": 3}}
        traces = [_band(amounts, style.MUTED), _band(amounts, style.MUTED, 0.18, 25)]
        traces.append(median | {"mode": "lines"})
        paths, key = {tr("the bots"): amounts}, tr("The gray bands hold the middle 50% and 80% of the bots.")
    else:
        paths = dict(zip(first.players, by_seat[""], strict=True))
        traces = _bands_by_bot(by_seat[""], first.setup.bots)
        traces += [_median(seat, name, own) for seat, (name, own) in enumerate(paths.items())]
        key = tr(TYPICAL) + " " + tr("A band holds the middle 80% of the players with the same bot.")
    overlaid, endings, ahead = _overlay(real, asset, seats, next(iter(paths.values())))
    medians_at_end = {label: bare(_percentile(own, 50, -1)) for label, own in paths.items()}
    found = extremes(medians_at_end, lambda amount: amount_in_a_sentence(box, asset, amount))
    if ahead and len(paths) == 1:
        point = _ahead_of_bots(ahead, box, asset)
    elif not found.are_level:
        point = tr("A typical game ends with {high} for {top}, and {low} for {bottom}.", **found._asdict())
    elif len(paths) > 1:
        point = tr("A typical player ends with {amount}, whichever line you follow.", amount=found.high)
    else:
        point = tr("A typical player ends with {amount}.", amount=found.high)

    def ending(label: str) -> str:
        low, middle, high = (amount_of(box, asset, _percentile(paths[label], at, -1)) for at in (10, 50, 90))
        return tr(
            "{median} for {label} (the middle 80%: {low} to {high})",
            median=middle,
            label=label,
            low=low,
            high=high,
        )

    what, games = asset_title(box, asset), how_run(runs, min(runs.games, MOST_GAMES))
    ends = tr("{asset} at the end: a median of {medians}.", asset=what, medians=series_of(map(ending, paths)))
    return style.chart(
        traces + overlaid,
        title=title or tr("{asset}, round by round", asset=what),
        note=" ".join([games, key, tr("Players who are out keep their last value.")]),
        caption=point,
        text=f"{ends} {endings}".strip(),
        table=_table(axis_title(box, asset), paths, real, asset, seats),
        height=350,
        legend=[trace["name"] for trace in traces + overlaid if trace.get("showlegend", True)],
        legend_traceorder="normal",
        xaxis=style.axis(
            tr("Round"), showgrid=False, zeroline=False, **style.whole_steps(max(traces[-1]["x"]))
        ),
        yaxis=style.asset_axis(box, asset, rangemode="tozero"),
    )


def _ahead_of_bots(ahead: list[bool], box: Box, asset: str) -> str:
    """A caption. `ahead` says of each real player whether they have more than the median bot."""
    return plural(
        "In the games drawn on top, {ahead} of {count} player ended with more {asset} than a typical bot.",
        "In the games drawn on top, {ahead} of {count} players ended with more {asset} than a typical bot.",
        len(ahead),
        ahead=sum(ahead),
        asset=asset_label(box, asset),
    )


def medians(runs: Simulation, asset: str) -> list[float]:
    """Of all the players, at the start and after each round."""
    paths = list(chain(*_by_seat(runs, asset)))
    return [_percentile(paths, 50, round_) for round_ in range(len(paths[0]))]


def _by_seat(runs: Simulation, asset: str) -> list[Paths]:
    by_game = (zip(*game, strict=True) for game in runs.paths(asset, MOST_GAMES))
    return list(zip(*by_game, strict=True))


def _rounds(paths: Paths) -> list[int]:
    last = len(paths[0]) - 1
    return [*range(0, last, 1 + last // MOST_ROUNDS), last]


def _percentile(paths: Paths, percent: int, round_: int) -> float:
    """A band ends at an amount that somebody really had. The median is the usual one, as pandas gives it."""
    amounts = sorted(path[round_] for path in paths)
    if percent != 50:
        return amounts[ceil(len(paths) * percent / 100) - 1]
    middle = statistics.median(amounts)
    return int(middle) if middle == int(middle) else middle


def _band(paths: Paths, colour: str, depth: float = 0.13, tail: int = 10) -> Spec:
    low, high = ([_percentile(paths, end, at) for at in _rounds(paths)] for end in (tail, 100 - tail))
    return style.band(colour, _rounds(paths), low, high, depth)


def _median(seat: int, name: str, paths: Paths) -> Spec:
    middle = [_percentile(paths, 50, at) for at in _rounds(paths)]
    tip = tr("Round {round}: {value}", round="%{x}", value="%{y}")
    return style.line(seat, name, _rounds(paths), middle, hovertemplate=tip)


def _bands_by_bot(by_seat: list[Paths], bots: tuple[str | None, ...]) -> list[Spec]:
    """Seats with one bot share a band, since near copies laid over each other would only make mud."""
    shared: defaultdict[int, list[Sequence[int]]] = defaultdict(list)  # By the bot's first seat.
    for bot, paths in zip(bots, by_seat, strict=True):
        shared[bots.index(bot)] += paths
    colours = {seat: style.player_style(seat).colour if len(shared) > 1 else style.MUTED for seat in shared}
    return [_band(shared[seat], colours[seat]) for seat in list(shared)[:MOST_BANDS]]


def _labelled(matches: Any, game: Game) -> dict[str, Match]:
    if isinstance(matches, Match) or hasattr(matches, "match"):
        matches = [matches]
    if isinstance(matches, str) or not isinstance(matches, Iterable):
        raise BadSetup(
            f"matches must be a list of matches, or a dict of them by label, not {quoted(matches)}."
        )
    if not isinstance(matches, Mapping):
        matches = {
            tr("Table {number}", number=number): match for number, match in enumerate(matches, start=1)
        }
    real = {str(label): match_of(match) for label, match in matches.items()}
    for label, match in real.items():
        if match.game.id != game.id:
            raise BadSetup(f"{label} is a game of {match.game.title}, but the simulation is of {game.title}.")
    return shown_keys(real)


def _by_round(match: Match, asset: str) -> dict[str, dict[int, int]]:
    """What each player had at the end of each round."""
    return {
        name: {row.round: held for row, held in zip(match.record.history, amounts, strict=False)}
        for name, amounts in lines(match, asset).series.items()
    }


def _table(heading: str, paths: dict[str, Paths], real: dict[str, Match], asset: str, seats: Seats) -> Rows:
    tails = [tr("One in ten had this or less"), tr("One in ten had this or more")]
    yield [tr("Game"), tr("Player"), tr("Round"), heading, *tails]
    for label, own in paths.items():
        for round_ in _rounds(own):
            yield [
                tr("Simulated (median)"),
                label,
                round_,
                *(_percentile(own, at, round_) for at in (50, 10, 90)),
            ]
    for label, match in real.items():
        for name, by_round in _by_round(match, asset).items():
            if name in seats.get(label, match.players):
                yield from ([label, name, *point, None, None] for point in by_round.items())


def _overlay(
    real: dict[str, Match], asset: str, seats: Seats, simulated: Paths
) -> tuple[list[Spec], str, list[bool]]:
    """One match has a line for each player. Several have a color each, and thinner lines.

    Also gives their endings in words, and whether each player ended above the median of the same round.
    """
    traces, endings, ahead = [], [], []
    for table, (label, match) in enumerate(real.items()):
        finals = []
        for seat, (name, by_round) in enumerate(_by_round(match, asset).items()):
            if name not in seats.get(label, match.players):
                continue
            tip = tr("{player}, round {round}: {value}", player=literal(name), round="%{x}", value="%{y}")
            look = (seat, name) if len(real) == 1 else (table, label)
            trace = style.line(*look, list(by_round), list(by_round.values()), hovertemplate=tip)
            if len(real) > 1:
                trace["line"] |= {"width": 1.3}
                trace["marker"] |= {"size": [0] * (len(by_round) - 1) + [9], "maxdisplayed": 0, "opacity": 1}
                trace |= {"legendgroup": label, "showlegend": False}
            traces.append(trace)
            finals += list(by_round.values())[-1:]
        if len(real) > 1:
            traces.append(style.line(table, label, [None], [None], legendgroup=label))
        if finals:
            low, high = (amount_of(match.box, asset, end) for end in (min(finals), max(finals)))
            last = min(match.record.history[-1].round, len(simulated[0]) - 1)
            median = _percentile(simulated, 50, last)
            ahead += [final > median for final in finals]
            words = {"low": low, "high": high, "label": label, "round": last}
            # A game that stopped early must not be read against the end of the simulated ones.
            if last < len(simulated[0]) - 1:
                told = translatable(
                    "{low} to {high} ({label}: in round {round}, the simulated median was {median})"
                )
            else:
                told = translatable("{low} to {high} ({label})")
            endings.append(tr(told, median=amount_of(match.box, asset, median), **words))
    sentence = tr("In the games drawn on top, players have {amounts}.", amounts=series_of(endings))
    return traces, sentence if endings else "", ahead
