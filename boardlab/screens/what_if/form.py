"""The question of the what-if page: seats, house rules, and ranges of values to try."""

from collections.abc import Mapping
from typing import Any

from boardlab.analysis.batches import changed_rules
from boardlab.charts.words import capital, setting_value, setting_words
from boardlab.engine.box import box_from_json
from boardlab.engine.game import as_title
from boardlab.engine.house_rules import HouseRule
from boardlab.engine.parse_numbers import typed_numbers
from boardlab.engine.setup import Setup, seat
from boardlab.errors import BadSetup
from boardlab.language import tr, translatable
from boardlab.screens.bot_names import bot_title
from boardlab.screens.markup import Html, button, field, menu, row, tag
from boardlab.screens.what_if.ranges import Ranges, as_typed, options_of

MOST_SEATS = 8
STANDARD, STARTING = translatable("Standard rules"), translatable("Starting rules")
WORDING = "labels"  # This house rule changes words and no number, so it is no experiment.


class RulesForm:
    """The seats and house rules of one game, as they are typed. `start` has the rules to compare with."""

    def __init__(self, start: Setup) -> None:
        self.start, self.game = start, start.box.game
        self.rules = {name: rule for name, rule in start.box.offered.items() if name != WORDING}
        self.baseline, self.given = vars(start.box.house_rules), changed_rules(start.box)
        self.label = STARTING if self.given.keys() - {WORDING} else STANDARD
        self.typed = {"players": str(len(start.bots))}
        self.typed |= {f"seat-{number}": str(bot) for number, bot in enumerate(start.bots)}
        self.ranges = Ranges(start, self.rules, self.typed)
        self.reset()

    def reset(self) -> None:
        self.ranges.choose(0, "")
        for name in self.rules:
            self.set(name, self.baseline[name])

    def set(self, name: str, value: Any) -> None:
        self.typed[f"rule-{name}"] = "" if value is None else as_typed(self.rules[name], value)

    def value(self, name: str) -> Any:
        """The setting as the game takes it. Raises BadSetup if what was typed will not do."""
        rule, text = self.rules[name], self.typed[f"rule-{name}"].strip()
        if not text:
            return None if rule.optional else self.baseline[name]
        if options := _options(rule):
            return options.get(text, text)
        return typed_numbers(tr(as_title(name)), rule, text)

    def changes(self) -> dict[str, Any]:
        """The settings that differ from the start. One that is given a range takes its values from that."""
        values = {name: self.value(name) for name in self.rules if name not in self.ranges.chosen()}
        return {name: value for name, value in values.items() if value != self.baseline[name]}

    def listed(self, settings: Mapping[str, Any]) -> str:
        return ", ".join(
            f"{setting_words(name)}: {setting_value(self.rules.get(name), value)}"
            for name, value in settings.items()
        )

    def bots(self) -> list[str]:
        seats = range(int(self.typed["players"]))
        return [self.typed.get(f"seat-{number}", self.game.default_bot) for number in seats]

    def setup(self, changes: dict[str, Any]) -> Setup:
        box = box_from_json(self.game, self.start.box.edition_json, self.given | changes)
        return seat(box, (), [self.start.functions[bot] for bot in self.bots()])

    def seat_fields(self) -> Html:
        most = max(MOST_SEATS, len(self.start.bots))
        counts = [(str(count), str(count)) for count in self.game.player_counts if count <= most]
        bots = [(key, bot_title(key)) for key in self.start.functions]
        menus = [menu(bots, bot, name=f"seat-{number}") for number, bot in enumerate(self.bots())]
        return row(
            field(tr("Players"), menu(counts, self.typed["players"], name="players", data_do="keep")),
            (
                field(tr("Seat {number}", number=number), control)
                for number, control in enumerate(menus, start=1)
            ),
        )

    def rule_row(self, name: str, focus: bool) -> Html:
        """The setting, a value worth trying, and the rule's help."""
        rule, baseline, typed = self.rules[name], self.baseline[name], self.typed[f"rule-{name}"]
        marks: dict[str, Any] = {"name": f"rule-{name}", "data_live": True, "data_focus": focus}
        marks["disabled"] = name in self.ranges.chosen()
        if options := _options(rule):
            options = {"": None} | options if baseline is None else options
            words = [(text, capital(setting_value(rule, value))) for text, value in options.items()]
            control = menu(words, typed, **marks)
        else:  # A number box would silently change a value that is out of range. Text gets an error message.
            unset = rule.optional and setting_value(rule, None)
            control = tag("input", type="text", value=typed, placeholder=unset, **marks)
        standard = getattr(box_from_json(self.game, self.start.box.edition_json, None).house_rules, name)
        remarks = [tr("Standard: {value}.", value=setting_value(rule, standard))]
        if baseline != standard:
            remarks.append(tr("Starting rules: {value}.", value=setting_value(rule, baseline)))
        if rule.per_seat:
            remarks.append(tr("For a number at each seat, put spaces between them."))
        try:
            changed = self.value(name) != baseline
        except BadSetup:
            changed = True  # Half-typed text is no mistake until Run is pressed.
        return tag(
            "div.setting" + ".changed" * changed,
            field(tr(as_title(name)), control),
            rule.on not in (None, baseline)
            and button(".plain", "try", tr("Try {value}", value=setting_value(rule, rule.on)), value=name),
            tag("p", tr(rule.help), " ", tag("small", " ".join(remarks))),
        )


def _options(rule: HouseRule) -> dict[str, Any]:
    """The values of a switch or a choice, by what their menu sends. A number has none."""
    return {as_typed(rule, value): value for value in options_of(rule)}
