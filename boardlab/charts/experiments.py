"""Simulations and comparisons in words: how they were run, their measures and their findings."""

from math import inf
from statistics import median
from typing import Any

from boardlab.analysis.comparison import Comparison
from boardlab.analysis.display import bot_label
from boardlab.analysis.simulation import Simulation, chosen_measures
from boardlab.analysis.sweeps import Sweep
from boardlab.analysis.tournaments import Tournament
from boardlab.charts.captions import rise_or_fall
from boardlab.charts.style import Spec, axis
from boardlab.charts.tables import with_unit
from boardlab.charts.words import (
    WEALTH,
    amount_of,
    asset_label,
    asset_title,
    lowered,
    number,
    percent,
    rough,
    shown,
    shown_keys,
    symbol_of,
    unbroken,
)
from boardlab.engine.game import as_title
from boardlab.errors import BadSetup, quoted
from boardlab.language import plural, tr, translatable

Experiment = Simulation | Comparison
_MADE_BY = {
    Experiment: "bl.simulate or bl.compare",
    Comparison: "bl.compare",
    Sweep: "bl.sweep",
    Tournament: "bl.tournament",
}
# Of the columns that every game has. Any other goes by its name.
_TITLES = {
    "won": translatable("Chance to win"),
    "out": translatable("Chance of going out"),
    "out_on_turn": translatable("Out on turn"),
    "place": translatable("Place"),
    "rounds": translatable("Rounds"),
    "turns": translatable("Turns"),
    "seat": translatable("Seat"),
    "cell": translatable("Cell"),
    "game": translatable("Game"),
    "player": translatable("Player"),
    "bot": translatable("Bot"),
}
_SUBJECTS = {
    "won": translatable("the chance to win"),
    "out": translatable("the chance of going out"),
    "place": translatable("the average place"),
    "rounds": translatable("the average number of rounds"),
    "turns": translatable("the average number of turns"),
    WEALTH: translatable("the average wealth at the end"),
}


def check_experiment(runs: object, kind: Any = Experiment) -> None:
    if not isinstance(runs, kind):
        given = f"a {type(runs).__name__}" if hasattr(runs, "_repr_html_") else quoted(runs)
        raise BadSetup(f"This chart needs what {_MADE_BY[kind]} gives, not {given}.")


def variants_of(runs: Experiment) -> dict[str, Simulation]:
    """By their labels in the current language."""
    if isinstance(runs, Simulation):
        return {"": runs}
    return {str(label): variant for label, variant in shown_keys(runs.variants).items()}


def labels_of(compared: Comparison) -> dict[Any, str]:
    """What each variant is called in the current language."""
    return dict(zip(compared.variants, map(str, shown_keys(compared.variants)), strict=True))


def group_label(by: str, group: object) -> str:
    """Of the seats that have one value in the column `by`. Players keep their names."""
    return bot_label(str(group)) if by == "bot" else str(group if by == "player" else shown(group))


def column_title(key: str) -> str:
    return tr(_TITLES.get(key) or as_title(key))


def first_of(runs: Experiment) -> Simulation:
    return runs if isinstance(runs, Simulation) else runs.first


def winners_are_fixed(runs: Experiment) -> bool:
    """Somebody wins every game, ties aside, so the table's pooled chance says nothing of a rule."""
    winners = [won.totals for each in variants_of(runs).values() for *_, won in each.samples("all", ["won"])]
    return len(first_of(runs).players) > 1 and all(min(count) == median(count) == 1 for count in winners)


def how_run(runs: Experiment, games: int | None = None) -> str:
    games, words = games or runs.games, {"game": runs.game.title, "seed": runs.seed}
    if isinstance(runs, Comparison):
        return plural(
            "{game}, {count} game by bots in each case, seed {seed:d}.",
            "{game}, {count} games by bots in each case, seed {seed:d}.",
            games,
            **words,
        )
    return plural(
        "{game}, {count} game by bots, seed {seed:d}.",
        "{game}, {count} games by bots, seed {seed:d}.",
        games,
        **words,
    )


class Measure:
    """The words and the scale for one column of results."""

    def __init__(self, runs: Experiment, key: str) -> None:
        first = first_of(runs)
        chosen_measures([first], "all", [key])  # Refuses an unknown one.
        self.box, self.key = first.box, key
        self.is_share = isinstance(first.values(key)[0], bool)
        self.scale = 100 if self.is_share else 1
        self.is_asset = key in (*runs.game.assets, WEALTH)
        self.symbol = symbol_of(self.box, key) if self.is_asset else ""
        self.title = column_title(key)
        if self.is_asset:
            self.title = tr("{asset} at the end", asset=asset_title(self.box, key))

    @property
    def subject(self) -> str:
        """The measure as the subject of a sentence."""
        if self.key in _SUBJECTS:
            return tr(_SUBJECTS[self.key])
        if self.is_asset:
            return tr(
                "the average amount of {asset} at the end", asset=lowered(asset_label(self.box, self.key))
            )
        if self.is_share:
            return tr("the chance of “{measure}”", measure=lowered(self.title))
        return tr("the average “{measure}”", measure=lowered(self.title))

    def subject_for(self, group: str) -> str:
        """The same, of some of the players. With no `group`, of them all."""
        return tr("{subject} for “{group}”", subject=self.subject, group=group) if group else self.subject

    def axis(self) -> Spec:
        return axis(self.title, shares=self.is_share, symbol=self.symbol)

    @property
    def heading_of_change(self) -> str:
        """Of a table's column of changes."""
        unit = tr("percentage points") if self.is_share else self.symbol
        return with_unit(tr("Change in {measure}", measure=lowered(self.title)), unit)

    def level(self, value: float) -> str:
        if self.is_asset:
            return amount_of(self.box, self.key, value)
        return f"{number(round(100 * value, 1))}%" if self.is_share else number(value)

    def rounded(self, value: float) -> str:
        """As `level`, with no more digits than a caption needs."""
        return percent(value) if self.is_share else self.level(rough(value))

    def moving(self, before: float, after: float, group: str = "") -> str:
        """Such as "the chance to win rises from 20% to 57%"."""
        worded = self.rounded if self.rounded(before) != self.rounded(after) else self.level
        return rise_or_fall(self.subject_for(group), worded(before), worded(after), after > before)

    def change(self, value: float) -> str:
        """With its sign, and for a share in percentage points, but without the name of the unit."""
        size = number(round(100 * abs(value), 1) if self.is_share else abs(value))
        return f"{'' if size == '0' else '−' if value < 0 else '+'}{self.symbol}{size}"

    def in_units(self, change: str) -> str:
        """What `change` gives, with the name of its unit if it needs one."""
        return tr("{change} percentage points", change=change) if self.is_share else change


def measures(compared: Comparison) -> list[str]:
    """The usual measures: the chance to win if it clearly changed, then the others, the clearest first."""
    changes = {measure: change for *_, measure, change in compared.changes("all")}

    def clearness(measure: str) -> float:
        mean, low, high = changes[measure]
        if measure == "won" and low * high > 0 and not winners_are_fixed(compared):
            return inf
        return abs(mean) / max(high - low, 1e-9)

    # Turns say much the same as rounds, which people count more readily.
    return sorted(changes, key=lambda measure: 1 if measure == "turns" else -clearness(measure))


def finding(compared: Comparison, measure: str, judged: bool = True) -> str:
    """What the second variant did to a measure. It goes on from an opening such as "With this rule, ".

    While games are still coming in it is not `judged`, since one look among many may seem clear by luck.
    """
    measured = Measure(compared, measure)
    games = plural("{count} game", "{count} games", compared.games)
    by = "player" if measure == "won" and winners_are_fixed(compared) else "all"
    first, second = compared.variants.values()
    if list(first.samples(by, [measure])) == list(second.samples(by, [measure])):
        return tr(
            "{subject} stays as it was: not one of {games} went differently in that.",
            subject=measured.subject,
            games=games,
        )
    _, group, _, change = max(compared.changes(by, [measure]), key=lambda row: abs(row[3].mean))
    before, after = (
        measured.level(level.mean)
        for runs in (first, second)
        for own, _, level in runs.means(by, [measure])
        if own == group
    )
    low, high = map(measured.change, change.ends)
    levels = {"subject": measured.subject, "player": group, "start": before, "end": after}
    if by == "player":
        moved = tr("{subject} for {player}, who is affected most, goes from {start} to {end}.", **levels)
    else:
        moved = tr("{subject} goes from {start} to {end}.", **levels)
    if not judged:
        verdict = translatable("That is {change} (very likely between {low} and {high}) over {games}.")
    elif not change.is_clear:
        verdict = translatable(
            "That is {change} (very likely between {low} and {high}) over {games}, "
            "which may be luck: try more games."
        )
    elif by == "player":
        verdict = translatable(
            "That is {change} (very likely between {low} and {high}) over {games}, "
            "though the largest of several changes can be luck."
        )
    else:
        verdict = translatable(
            "That is {change} (very likely between {low} and {high}) over {games}, "
            "more than luck would explain."
        )
    size = measured.in_units(measured.change(change.mean))
    return unbroken(f"{moved} {tr(verdict, change=size, low=low, high=high, games=games)}")
