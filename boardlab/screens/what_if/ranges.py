"""The part of the what-if form that asks for a sweep: one or two settings, each with a range of values."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from math import floor, log10, prod
from typing import Any

from boardlab.analysis.sweeps import Over, checked_over, setup_at
from boardlab.charts.words import series_of, setting_title, setting_value
from boardlab.engine.house_rules import HouseRule
from boardlab.engine.parse_numbers import typed_numbers
from boardlab.engine.setup import Setup
from boardlab.errors import BadSetup
from boardlab.files.schema import LARGEST_NUMBER
from boardlab.language import ENGLISH, in_language, tr, tr_as
from boardlab.screens.markup import Html, field, joined, row, tag

ENDS = ("From", "To", "Step")  # As the fields are named. `_end_titles` has what people read.
SUGGESTED_STEPS = 8
MOST_POINTS = 121  # A game at every point is played between two chances to stop.
NOT_PLAYED_WITH = ("format", "house_rules", "look")  # Parts of an edition.


def options_of(rule: HouseRule) -> tuple[Any, ...]:
    """The values of a switch or a choice. A number has none."""
    return (False, True) if rule.kind == "switch" else rule.choices


def as_typed(rule: HouseRule, value: Any) -> str:
    """What a field holds for a value. It is the same in every language, so a switch loses nothing typed."""
    with in_language(ENGLISH):
        return setting_value(rule, value)


class Ranges:
    """It keeps what is typed in `typed`, with the rest of the form."""

    def __init__(self, start: Setup, rules: Mapping[str, HouseRule], typed: dict[str, str]) -> None:
        self.start, self.box, self.typed = start, start.box, typed
        # A number in the edition is typed and read as a house rule is.
        self.settings = {name: replace(rule, per_seat=False) for name, rule in rules.items()} | {
            path: HouseRule(value, "", low=-LARGEST_NUMBER, high=LARGEST_NUMBER)
            for path, value in numbers_of(self.box.edition_json)
            if path not in rules
        }

    def chosen(self) -> list[str]:
        first, second = (self.typed.get(f"vary-{place}", "") for place in (0, 1))
        return [name for name in dict.fromkeys([first, first and second]) if name in self.settings]

    def choose(self, place: int, name: str) -> None:
        """Vary this setting, over a range that is worth a first try."""
        self.typed[f"vary-{place}"] = name
        if not name or (place == 0 and self.typed.get("vary-1") == name):
            self.typed["vary-1"] = ""
        if name in self.settings and not options_of(rule := self.settings[name]):
            usual = vars(self.box.house_rules).get(name, rule.default)
            low, high, step = _suggested(rule, usual)
            # An edition has limits of its own, such as a price that must stay above another.
            while low + step < high and not self._can_play(name, low):
                low += step
            while low + step < high and not self._can_play(name, high):
                high -= step
            for end, value in zip(ENDS, (low, high, step), strict=True):
                self.typed[f"{end}-{place}"] = as_typed(rule, value)

    def _can_play(self, name: str, value: float) -> bool:
        try:
            setup_at(self.start, {name: value})
        except BadSetup:
            return False
        return True

    def over(self) -> Over:
        """What to sweep over, if anything. Raises BadSetup if what was typed will not do."""
        over = {name: self._values(place, name) for place, name in enumerate(self.chosen())}
        if (count := prod(map(len, over.values()))) > MOST_POINTS:
            raise BadSetup(
                tr(
                    "That makes {pairs} pairs of values, and the most is {most}. Take larger steps.",
                    pairs=count,
                    most=MOST_POINTS,
                )
            )
        return checked_over(self.box.game, over) if over else {}

    def _values(self, place: int, name: str) -> list[Any]:
        rule, title = self.settings[name], setting_title(name)
        if options := options_of(rule):
            return list(options)
        names = {end: f"{title} ({words})" for end, words in _end_titles().items()}
        low, high = (typed_numbers(names[end], rule, self.typed[f"{end}-{place}"]) for end in ENDS[:2])
        step = typed_numbers(names["Step"], replace(rule, low=0), self.typed[f"Step-{place}"])
        if not 0 < step <= round(high - low, 9):
            raise BadSetup(
                tr(
                    "{name} needs a To that is above its From, and a Step above 0 that fits between them.",
                    name=title,
                )
            )
        if (steps := round((high - low) / step, 9)) >= MOST_POINTS:
            raise BadSetup(
                tr(
                    "{name} would take more than {most} values. Take larger steps.",
                    name=title,
                    most=MOST_POINTS,
                )
            )
        return [low + step * count for count in range(floor(steps) + 1)]

    def fields(self) -> Html:
        chosen = [*self.chosen(), ""][:2]
        return joined(self._row(place, name, chosen[:place]) for place, name in enumerate(chosen))

    def _row(self, place: int, name: str, taken: list[str]) -> Html:
        def group_of(key: str) -> str:
            return tr("House rules") if key in self.box.game.house_rules else setting_title(key.split(".")[0])

        def option(key: str) -> Html:
            return tag("option", setting_title(key) or tr("Nothing"), value=key, selected=key == name)

        groups = groupby((key for key in self.settings if key not in taken), group_of)
        options = [option(""), *(tag("optgroup", map(option, keys), label=group) for group, keys in groups)]
        chooser = tag("select", options, name=f"vary-{place}", data_do="vary", data_value=place)
        return row(field(tr("Also vary") if place else tr("Vary"), chooser), name and self._ends(place, name))

    def _ends(self, place: int, name: str) -> Html:
        rule = self.settings[name]
        if options := options_of(rule):
            values = series_of(setting_value(rule, value) for value in options)
            return tag("p", tr("It tries {values}.", values=values))
        names = {title: f"{end}-{place}" for end, title in _end_titles().items()}
        return joined(
            field(end, tag("input.end", type="text", name=key, value=self.typed.get(key, ""), data_live=True))
            for end, key in names.items()
        )


def _end_titles() -> dict[str, str]:
    titles = tr_as("a range", "From"), tr_as("a range", "To"), tr_as("a range", "Step")
    return dict(zip(ENDS, titles, strict=True))


def numbers_of(edition_json: str) -> Iterator[tuple[str, float]]:
    """Each number by its dotted path. Those in lists have no names to show, and are left out."""
    return _numbers(
        {key: part for key, part in json.loads(edition_json).items() if key not in NOT_PLAYED_WITH}
    )


def _numbers(table: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, float]]:
    for key, value in table.items():
        if isinstance(value, dict) and "." not in key:
            yield from _numbers(value, f"{path}{key}.")
        elif type(value) in (int, float) and "." not in key:
            yield path + key, value


def _suggested(rule: HouseRule, usual: Any) -> tuple[float, float, float]:
    """From 0 or the least allowed, to twice the usual value or the one worth trying, in round steps."""
    middle = (
        (max(usual) if isinstance(usual, tuple) else usual) or rule.on or (0.5 if rule.has_decimals else 2)
    )
    low, high = max(rule.low, min(0, 2 * middle)), min(rule.high, max(0, 2 * middle))
    rough = max((high - low) / SUGGESTED_STEPS, 0.01 if rule.has_decimals else 1)
    scale = 10 ** floor(log10(rough))
    return low, high, next(digit * scale for digit in (1, 2, 5, 10) if digit * scale >= rough)
