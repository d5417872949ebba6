"""The set-up form: a game, its players and house rules, or a saved game to go on with."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from boardlab.drawing import board_svg, pawn_svg
from boardlab.engine import setup as setups
from boardlab.engine.box import Box, box_from_json
from boardlab.engine.game import Game, as_title
from boardlab.engine.house_rules import HouseRule
from boardlab.engine.match import Match
from boardlab.engine.opening import open_box
from boardlab.engine.parse_numbers import typed_number, typed_numbers
from boardlab.engine.setup import LONGEST_NAME
from boardlab.errors import BadSetup
from boardlab.language import plural, tr, tr_as
from boardlab.screens.bot_names import bot_title
from boardlab.screens.markup import GO_ON, Html, button, icon, language_switch, menu, tag, upload
from boardlab.screens.saves import Saved

MOST_SEATS = 8
PERSON, EMPTY = "person", "empty"


@dataclass
class Lobby:
    games: Mapping[str, Game]
    chosen: str
    edition_json: str | None = None
    house_rules: Mapping[str, Any] = field(default_factory=dict)
    dice: tuple[int, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)  # The form, as it was last filled in.
    saves: list[Saved] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.games[self.chosen]

    def _opened(self, house_rules: Mapping[str, Any]) -> Box:
        return box_from_json(self.game, self.edition_json or self.game.standard_edition, house_rules)

    def pick(self, game_id: str, fields: Mapping[str, str]) -> None:
        """Turn to another game, and keep the names that were typed."""
        # A form says nothing of a box with no tick, which must not pass for a rule that was left alone.
        self.fields = {f"rule/{name}": "" for name in self.game.house_rules} | dict(fields)
        if game_id != self.chosen:
            self.chosen, self.edition_json, self.house_rules = game_id, None, {}
            self.fields = {name: text for name, text in fields.items() if not name.startswith("rule/")}

    def seat_like(self, match: Match) -> None:
        self.house_rules = vars(match.box.house_rules)
        self.fields = {f"seat/{seat}": EMPTY for seat in range(MOST_SEATS)}
        for seat, (name, bot) in enumerate(zip(match.players, match.setup.bots, strict=True)):
            self.fields |= {
                f"seat/{seat}": f"bot/{bot}" if bot else PERSON,
                f"name/{seat}": "" if bot else name,
            }

    def begin(self, fields: Mapping[str, str]) -> Match:
        people, bots = [], []
        for seat in range(MOST_SEATS):
            kind = fields.get(f"seat/{seat}", EMPTY)
            if kind == PERSON:
                people.append(
                    fields.get(f"name/{seat}", "").strip() or tr("Player {number}", number=seat + 1)
                )
            elif kind != EMPTY:
                bots.append(kind.removeprefix("bot/"))
        house_rules = {
            name: _read_rule(name, rule, fields.get(f"rule/{name}", ""))
            for name, rule in self.game.house_rules.items()
        }
        seed = fields.get("seed", "").strip()
        setup = setups.seat(self._opened(house_rules), people, bots)
        return Match.begin(
            setup, typed_number(tr("The seed"), seed) if seed else None, self.dice, keep_frames=True
        )

    def html(self) -> Html:
        game = self.game
        box = self._opened(self.house_rules).translated()
        rules = [self._rule(name, rule, getattr(box.house_rules, name)) for name, rule in box.offered.items()]
        usual = vars(self._opened({}).house_rules)
        changed = sum(value != usual[name] for name, value in vars(box.house_rules).items())
        kinds = self._kinds()
        # The seats that are taken are shown, and one more. The script shows the next as that one fills.
        spare = kinds.index(EMPTY) if EMPTY in kinds else None
        seats = (self._seat(at, kind, kind != EMPTY or at == spare) for at, kind in enumerate(kinds))
        seed = tag(
            "input",
            type="text",
            name="seed",
            value=self.fields.get("seed"),
            placeholder=tr_as("a seed", "any"),
            inputmode="numeric",
        )
        about_the_seed = tr("The same seed gives the same dice and cards.")
        if self.dice:
            about_the_seed += " " + tr(
                "The first rolls are fixed: {dice}.", dice=", ".join(map(str, self.dice))
            )
        return tag(
            "form.lobby",
            tag(
                "div.shelf",
                (self._box(game) for game in self.games.values()),
                role="group",
                aria_label=tr("Games"),
            ),
            tag(
                "section.players",
                tag("p.note", box.goal),
                tag("div.row.spread", tag("h2", tr("Who plays?")), language_switch()),
                seats,
                tag(
                    "div.row.start",
                    button(".plain", "add_bot", icon("🤖"), tr("Add a bot")),
                    button(f"{GO_ON}.big", "start", tr("Start {game}", game=game.title), data_enter=True),
                ),
            ),
            tag(
                "details.house-rules",
                tag(
                    "summary",
                    tr("House rules"),
                    tag("span.note", " ", plural("({count} changed)", "({count} changed)", changed))
                    if changed
                    else None,
                ),
                rules,
                _setting(tr("Seed"), about_the_seed, seed),
            ),
            self._saved_games(),
            aria_label=tr("Set up a game"),
        )

    def _box(self, game: Game) -> Html:
        box, low, high = (
            open_box(game).translated(),
            min(game.player_counts),
            min(MOST_SEATS, max(game.player_counts)),
        )
        return button(
            ".box",
            "pick",
            tag("span.lid", Html(board_svg(box.board)) if box.board else None, aria_hidden="true"),
            tag(
                "span",
                tag("b", game.title),
                tag("small", tr("{low} to {high} players", low=low, high=high)),
            ),
            value=game.id,
            aria_pressed=str(game.id == self.chosen).lower(),
        )

    def _choices(self) -> dict[str, str]:
        bots = {f"bot/{key}": tr("Bot: {name}", name=bot_title(key)) for key in self.game.bots}
        return {PERSON: tr("Person"), **bots, EMPTY: tr("Empty")}

    def _kinds(self) -> list[str]:
        """Who takes each seat: a person, a bot or nobody."""
        game, kinds = self.game, []
        for seat in range(min(MOST_SEATS, max(game.player_counts))):
            kind = self.fields.get(f"seat/{seat}", PERSON if seat < 2 else EMPTY)
            needs_a_bot = kind not in self._choices() or (kind == EMPTY and seat < min(game.player_counts))
            kinds.append(f"bot/{game.default_bot}" if needs_a_bot else kind)
        return kinds

    def add_bot(self) -> None:
        kinds = self._kinds()
        if EMPTY not in kinds:
            raise BadSetup(tr("All {count} seats are taken.", count=len(kinds)))
        self.fields[f"seat/{kinds.index(EMPTY)}"] = f"bot/{self.game.default_bot}"

    def _seat(self, seat: int, kind: str, is_shown: bool) -> Html:
        name = tag(
            "input",
            type="text",
            name=f"name/{seat}",
            value=self.fields.get(f"name/{seat}"),
            placeholder=tr("Player {number}", number=seat + 1)
            if kind == PERSON
            else tr("Type a name to join"),
            maxlength=LONGEST_NAME,
            autocomplete="off",
            aria_label=tr("Name in seat {number}", number=seat + 1),
            data_seats=f"seat/{seat}",
        )
        chooser = menu(
            self._choices().items(),
            kind,
            name=f"seat/{seat}",
            aria_label=tr("Who takes seat {number}", number=seat + 1),
        )
        return tag("div.row", Html(pawn_svg(seat)), name, chooser, hidden=not is_shown)

    def _rule(self, name: str, rule: HouseRule, value: Any) -> Html:
        key = f"rule/{name}"
        written = (
            ", ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)
        )
        text = self.fields.get(key, written)
        if rule.kind == "switch":
            control = tag("input", type="checkbox", name=key, value="True", checked=text == "True")
        elif rule.kind == "choice":
            control = menu(((choice, tr(as_title(choice))) for choice in rule.choices), text, name=key)
        else:
            control = tag(
                "input",
                type="text",
                name=key,
                value=text,
                placeholder=tr_as("a house rule", "off"),
                inputmode="decimal",
            )
        hint = "" if rule.on is None else tr("Try {value}.", value=rule.on)
        return _setting(tr(as_title(name)), f"{tr(rule.help)} {hint}".rstrip(), control)

    def _saved_games(self) -> Html:
        rows = [
            button(
                ".option",
                "resume",
                tag(
                    "span.label",
                    self.games[saved.game].title,
                    ": ",
                    tr_as("a game", "finished") if saved.finished else tr("round {round}", round=saved.round),
                ),
                tag("span.note", ", ".join(saved.names)),
                tag("span.note", _when(saved.when)),
                value=index,
            )
            for index, saved in sorted(enumerate(self.saves), key=lambda entry: entry[1].finished)
            if saved.game in self.games
        ]
        opener = upload(".plain", "upload", tr("Open a downloaded game"), accept=".json")
        none = tag("p.note", tr("A game is saved after every press, and waits here if you stop."))
        content = tag("summary", tr("Saved games")), tag("div.scroll", rows or none), opener
        return tag("details.saved", content, open=any(not saved.finished for saved in self.saves))


def _when(seconds: float) -> str:
    return time.strftime(tr_as("a date, as strftime writes it", "%a %d %b, %H:%M"), time.localtime(seconds))


def _setting(title: str, help_text: str, control: Html) -> Html:
    return tag("label.setting", tag("span", tag("b", title), tag("span.note", help_text)), control)


def _read_rule(name: str, rule: HouseRule, text: str) -> Any:
    if rule.kind == "switch":
        return text == "True"
    if not text.strip():
        return None if rule.optional else rule.default
    return text if rule.kind == "choice" else typed_numbers(tr(as_title(name)), rule, text)
