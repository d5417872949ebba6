"""Bots repeat the class's experiment many times, to show how far a few tables can be trusted."""

import random
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import fmean, median
from typing import Any

from boardlab.analysis.intervals import estimate
from boardlab.classroom.lessons.plan import EditionPath, Plan, Play
from boardlab.classroom.reports.experiment import both_sides, worded
from boardlab.engine.game import Bot
from boardlab.engine.luck import child_seed
from boardlab.engine.match import Match, first_snapshot
from boardlab.engine.progress import Progress
from boardlab.engine.questions import Question
from boardlab.engine.record import Input, Record
from boardlab.engine.recording import RecordingTable
from boardlab.engine.setup import Setup, seat
from boardlab.language import plural, tr

CLASSES = 1_000  # Made-up classes, each of which draws its pairs of tables from the bots' games.
Outcomes = Sequence[float | None]


def bots_outcomes(
    plan: Plan,
    play: Play,
    edition: EditionPath,
    house_rules: Mapping[str, Any],
    bots: Sequence[str | Bot],
    seed: int,
    games: int,
) -> list[float | None]:
    """The outcome of each game. A game's number decides its luck, whatever the rules are."""
    assert play.outcome
    setup = seat(plan.box(play, edition, house_rules), bots=bots)
    matches = (_played(setup, child_seed(seed, number)) for number in range(games))
    return [play.outcome.of(match, match.players, play.asset) for match in matches]


def compared(title: str, names: tuple[str, str], control: Outcomes, treated: Outcomes, unit: str) -> str:
    before, after = zip(*_measured(control, treated), strict=True)
    if control is treated:  # A vote to keep the usual rules.
        usual = worded(fmean(before), unit)
        return tr(
            "{title}, when bots play {tables} tables by the usual rules: {usual}.",
            title=title,
            tables=len(before),
            usual=usual,
        )
    said = tr(
        "{title}, when bots play {pairs} pairs of tables: "
        "{treated} with “{rule}”, and {control} with “{usual}”.",
        title=title,
        pairs=len(before),
        **both_sides(names, before, after, unit),
    )
    doubt = tr("That is no clear difference.")
    return said if estimate(_gaps(control, treated)).is_clear else f"{said} {doubt}"


def warnings(control: Outcomes, treated: Outcomes, unit: str, most_pairs: int, seed: int) -> list[str]:
    """For a class with 0, 1, 2 or more pairs of tables: how often chance would mislead it."""
    gaps, draw = _gaps(control, treated), random.Random(seed).random
    classes = [accumulate(gaps[int(draw() * len(gaps))] for _ in range(most_pairs)) for _ in range(CLASSES)]
    said, effect = [""], estimate(gaps)
    for count, totals in enumerate(zip(*classes, strict=True), 1):
        if effect.is_clear:
            said.append(
                _would_miss(count, 5 * round(20 * fmean(total * effect.mean <= 1e-9 for total in totals)))
            )
        else:
            said.append(_would_see(count, median(map(abs, totals)) / count, unit))
    return said


def _would_miss(pairs: int, classes: int) -> str:
    if not classes:
        return plural(
            "With {count} pair of tables, fewer than 3 classes in 100 would see no gap, or the opposite one.",
            "With {count} pairs of tables, fewer than 3 classes in 100 "
            "would see no gap, or the opposite one.",
            pairs,
        )
    return plural(
        "With {count} pair of tables, about {some} classes in 100 would see no gap, or the opposite one.",
        "With {count} pairs of tables, about {some} classes in 100 would see no gap, or the opposite one.",
        pairs,
        some=classes,
    )


def _would_see(pairs: int, size: float, unit: str) -> str:
    gap = worded(size, unit)
    if unit == "%":
        gap = plural("{count} point", "{count} points", int(gap.removesuffix("%")))
    return plural(
        "With {count} pair of tables, half of all classes would still see a gap of {gap} or more.",
        "With {count} pairs of tables, half of all classes would still see a gap of {gap} or more.",
        pairs,
        gap=gap,
    )


class _UnwordedTable(RecordingTable):
    """Leaves answers out of the log. No outcome reads them there, and wording them takes most of the time."""

    def _answered(self, question: Question, entry: Input) -> None:
        pass


def _played(setup: Setup, seed: int) -> Match:
    """A game of bots, to be measured and thrown away."""
    start, record = first_snapshot(setup, ()), Record()
    table, sizes = _UnwordedTable(setup, seed, start, [], record), record.sizes()
    while not table.places:
        table.play_turn()
    return Match(setup, seed, (), Progress(table, start, sizes))


def _measured(control: Outcomes, treated: Outcomes) -> list[tuple[float, float]]:
    return [
        (old, new) for old, new in zip(control, treated, strict=True) if old is not None and new is not None
    ]


def _gaps(control: Outcomes, treated: Outcomes) -> list[float]:
    return [new - old for old, new in _measured(control, treated)]
