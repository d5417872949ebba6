"""Each player's holdings in one match, turn by turn."""

from typing import Any, NamedTuple

from boardlab.analysis.checks import check_asset, match_of
from boardlab.charts import style
from boardlab.charts.callouts import LONGEST, PLOT_SIZE, Mark, Plot, marked
from boardlab.charts.captions import extremes
from boardlab.charts.series import bare
from boardlab.charts.style import Spec
from boardlab.charts.words import (
    WEALTH,
    amount_in_a_sentence,
    amount_of,
    asset_title,
    axis_title,
    series_of,
    unbroken,
)
from boardlab.engine.box import Box
from boardlab.engine.match import Match
from boardlab.errors import whole_number
from boardlab.language import in_language, plural, tr


class Lines(NamedTuple):
    """A trajectory as plain data."""

    turns: list[int]
    series: dict[str, list[int]]  # By name, in seat order.
    marks: list[Mark]
    summary: str

    def traces(self, tip: str) -> list[Spec]:
        seats = enumerate(self.series.items())
        return [style.line(seat, name, self.turns, own, hovertemplate=tip) for seat, (name, own) in seats]


@style.as_figure
def match_chart(match: Match, asset: str, turns: int | None, title: str) -> Spec:
    drawn, box = lines(match, asset, turns), match.box
    amounts = [0, 1, *(amount for series in drawn.series.values() for amount in series)]
    low, high, last = min(amounts), max(amounts), max([4, *drawn.turns])
    room = (high - low) * 0.06
    plot = Plot(drawn.series.values(), [-0.02 * last, 1.03 * last], [low - room, high + 2 * room], PLOT_SIZE)
    return style.spec(
        drawn.traces(tr("Turn {turn}: {value}", turn="%{x}", value="%{y}")),
        title=title or tr("{asset}, turn by turn", asset=asset_title(box, asset)),
        note=tr("{game}, seed {seed:d}", game=box.game.title, seed=match.seed),
        caption=who_leads(drawn, box, asset),
        text=drawn.summary,
        table=[
            [tr("Player"), tr("Turn"), axis_title(box, asset)],
            *(
                [name, *point]
                for name, own in drawn.series.items()
                for point in zip(drawn.turns, own, strict=True)
            ),
        ],
        height=350,
        legend=match.players,
        **marked(drawn.marks, plot),
        xaxis=style.axis(tr("Turn"), showgrid=False, zeroline=False, range=plot.x_range)
        | style.whole_steps(last),
        yaxis=style.asset_axis(box, asset, range=plot.y_range) | style.whole_steps(high - low),
    )


def lines(x: Any, asset: str, turns: int | None = None) -> Lines:
    """The series and marks of a match's trajectory. Without `turns`, all that has been revealed."""
    match = match_of(x)
    column = [*match.game.assets, WEALTH].index(check_asset(match.box, asset))
    if turns is None and match.unrevealed:
        turns = match.frame.turns_done
    history = match.record.history[: None if turns is None else whole_number("turns", turns)]
    series = {name: [row.amounts[seat][column] for row in history] for seat, name in enumerate(match.players)}
    with in_language(match.language):
        marks, played = _marks(match, series, len(history)), [row.turn for row in history]
        return Lines(played, series, marks, _summary(match.box, asset, played, series, marks))


def _summary(box: Box, asset: str, turns: list[int], series: dict[str, list[int]], marks: list[Mark]) -> str:
    if not turns:
        return tr("{asset}: no turn has been played yet.", asset=asset_title(box, asset))

    def standing(name: str) -> str:
        now, peak = series[name][-1], max(series[name])
        words = {"player": name, "amount": amount_of(box, asset, now), "peak": amount_of(box, asset, peak)}
        if peak > now:
            return tr("{player} has {amount} (down from {peak})", **words)
        return tr("{player} has {amount}", **words)

    standings = series_of(map(standing, sorted(series, key=lambda name: -series[name][-1])))
    sentences = [
        tr(
            "{asset} after turn {turn}: {standings}.",
            asset=asset_title(box, asset),
            turn=turns[-1],
            standings=standings,
        ),
        *(tr("Turn {turn}: {value}", turn=mark.turn, value=mark.text) for mark in marks[-6:]),
    ]
    return unbroken(" ".join(sentences))


def who_leads(drawn: Lines, box: Box, asset: str) -> str:
    """A trajectory's caption."""
    if not drawn.turns:
        return tr("No turn has been played yet.")
    turn, now = drawn.turns[-1], {name: amounts[-1] for name, amounts in drawn.series.items()}
    found = extremes(
        {name: bare(now[name]) for name in now}, lambda amount: amount_in_a_sentence(box, asset, amount), str
    )
    if not found.are_level:
        clause = plural(
            "{top} has the most ({high}) and {bottom} the least ({low})",
            "{top} have the most ({high}) and {bottom} the least ({low})",
            list(now.values()).count(max(now.values())),
            **found._asdict(),
        )
    elif len(now) > 1:
        clause = tr("everybody has {amount}", amount=found.high)
    else:
        clause = tr("{player} has {amount}", player=found.top, amount=found.high)
    if turn:
        return unbroken(tr("After turn {turn}, {clause}.", turn=turn, clause=clause))
    return unbroken(tr("At the start, {clause}.", clause=clause))


def _marks(match: Match, series: dict[str, list[int]], turns: int) -> list[Mark]:
    marks = []
    for event in match.record.log:
        turn, player, kind = event.turn, event.player, event.kind
        if kind in ("milestone", "out") and turn < turns:
            title = match.box.rule(event.reason).title
            # The line's color says whose it is, so a short sentence can do without the name.
            without_name = tr(event.message).removeprefix("{player} ").removesuffix(".")
            said = match.text_of(event._replace(message=without_name))
            label = (
                tr("Out: {rule}", rule=title) if kind == "out" else said if len(said) <= LONGEST else title
            )
            amount, seat = (series[player][turn], match.players.index(player)) if player else (None, None)
            marks.append(Mark(turn, amount, seat, kind, label, match.text_of(event)))
    return marks
