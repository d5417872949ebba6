"""The controller of one game, for any viewer: the whole table, a few seats, or a watcher."""

from collections.abc import Callable
from functools import partial
from typing import Any

from boardlab.analysis.checks import check_asset
from boardlab.engine.match import Match
from boardlab.errors import IllegalAnswer
from boardlab.language import tr
from boardlab.screens import clocks, ending, regions, sheets, stage, story
from boardlab.screens.bot_names import renamer
from boardlab.screens.controller import AUTOMATIC, WHOLE_TABLE, Controller, Press, Regions, Viewer
from boardlab.screens.controls import read_answer
from boardlab.screens.display import Display
from boardlab.screens.markup import Html, alert, button, joined
from boardlab.screens.playback import Playback

LOOKS = ("sheet", "rule", "player", "chart", "enlarge", "dismiss", "close_guide")  # Anybody may press these,
MOVES = ("answer", "default", "decline", "submit", "reveal", "uncover")  # the seat that must act these,
TABLE_MOVES = ("skip", "undo", "auto", "run_out")  # and only the whole table these, and all the settings.


class GameController(Controller):
    """It saves nothing. Whoever owns it saves the match after a press, and may add to what it shows."""

    def __init__(self, match: Match, guided: bool | None = None) -> None:
        super().__init__()
        self.match, self.playback, self.pace = match, Playback(match, guided), "Normal"
        self.saved_as = ""  # Where the game is kept, in a sentence.
        self.end_html: Callable[[Match], str] = lambda _: ""  # Goes above the places.
        self.tools = Html()  # The owner's buttons, for the bar and the table's sheet.
        self._displays: dict[Viewer, Display] = {}
        self.notices = self.display(WHOLE_TABLE).notices
        self.notices += match.notices

    def display(self, viewer: Viewer) -> Display:
        if viewer not in self._displays:
            self._displays[viewer] = Display(self.playback, viewer)
        return self._displays[viewer]

    def catch_up(self) -> None:
        """Follow the match. At its end, every screen turns to the results."""
        was_over = self.playback.is_over
        self.playback.catch_up()
        if self.playback.is_over != was_over:
            for display in self._displays.values():
                display.sheet, display.chart.enlarged = ("" if was_over else "results", ""), False
        for display in self._displays.values():
            display.follow_the_turn()

    # What a viewer sees

    def render(self, viewer: Viewer = WHOLE_TABLE, controls: Html | None = None) -> Regions:
        """`controls` stand in for the game's own."""
        display = self.display(viewer)
        parts: dict[str, Callable[[], Any]] = {
            "bar": partial(regions.bar, display, self.tools),
            "stage": partial(stage.stage, display, controls),
            "board": partial(regions.board, display),
            "seats": partial(regions.seats, display),
            "guide": partial(regions.guide, display),
            "sheet": lambda: sheets.with_way_back(display, self._sheet(display)),
            "chart": display.chart.heading,
            "figure": display.chart.figure,
            "cue": partial(self._cue, display),
        }
        if not (display.is_whole_table or display.chart.enlarged):
            del parts["chart"], parts["figure"]  # plotly.js stays off a phone until its owner asks for it.
        drawn: Regions = {"cue": {"game": display.step, "mode": "play"}}
        for name, part in parts.items():
            with self.guarded(display.notices):  # A fault in a game's wording must not stop the game.
                drawn[name] = part()
        if "stage" not in drawn:
            drawn["stage"] = stage.bare_stage(display)
        okay = button(".tool", "dismiss", tr("OK"))
        notice = alert(" ".join(display.notices), mild=True, then=okay) if display.notices else None
        drawn["notice"] = joined(notice)
        renamed = renamer(self.match.setup, self.playback.frame.bots)
        drawn["cue"]["say"] = renamed(drawn["cue"].get("say", ""))
        return {name: part if name == "cue" else renamed(part) for name, part in drawn.items()}

    def _sheet(self, display: Display) -> Html:
        name, about = display.sheet
        match name:
            case "rules" | "rule":
                return sheets.rules(display, about)
            case "player":
                return sheets.player(display, about)
            case "log":
                return sheets.log(display)
            case "cards":
                return sheets.face_up(display)
            case "table" if display.is_whole_table:
                return sheets.table(display, self.pace, self.saved_as, self.tools)
            case "time" if display.is_whole_table:
                return sheets.call_time(display)
            case "results" if self.playback.is_over:
                extra = ""
                with self.guarded(display.notices):
                    extra = self.end_html(self.match)
                return ending.results(display, extra)
        return Html()

    def _cue(self, display: Display) -> dict[str, Any]:
        playback, spent = self.playback, clocks.spent(self.match)
        goes_on = playback.bots_are_playing and not playback.paused and not display.sheet[0]
        return {
            "game": display.step,
            "mode": "enlarged" if display.chart.enlarged and not display.sheet[0] else "play",
            "over": playback.is_over,
            "sheet": " ".join(display.sheet).strip(),
            "say": story.announcement(display),
            "pace": sheets.PACES[self.pace] if goes_on and display.is_whole_table else 0,
            "clocks": [timer._asdict() | {"spent": spent.get(timer.key, 0)} for timer in playback.timers],
            "follow": str(playback.frame.pawns.get(playback.frame.player or display.actor or "")),
            "walk": display.once(regions.walk),
            "epoch": f"{self.match.id} {playback.undos}",
        }

    # Which presses count

    def is_current(self, press: Press) -> bool:
        """A setting made twice does no more than once, so only a move must name the step that it is for."""
        return press.action not in MOVES + TABLE_MOVES or self.display(press.viewer).step in press.steps

    def allows(self, press: Press) -> bool:
        display = self.display(press.viewer)
        return display.is_whole_table or press.action in LOOKS or (press.action in MOVES and display.may_act)

    def notices_for(self, viewer: Viewer) -> list[str]:
        return self.display(viewer).notices

    def press(self, press: Press) -> None:
        if press.viewer == WHOLE_TABLE and self.is_current(press):
            clocks.note(self.match, self.playback.timers, press.spent)
        super().press(press)

    def after(self, press: Press) -> None:
        display = self.display(press.viewer)
        if (
            press.action in MOVES + TABLE_MOVES
            and press.action not in AUTOMATIC
            and not self.playback.is_over
        ):
            display.sheet = ("", "")
        with self.guarded(display.notices):
            self.catch_up()

    # Moves

    def _answer(self, press: Press, read: Callable[[Any], Any]) -> None:
        display = self.display(press.viewer)
        if display.question:
            self.playback.answer(display.question, read(display.question))
            self.playback.pressed()

    def do_answer(self, press: Press) -> None:
        self._answer(press, lambda _: press.value)

    def do_default(self, press: Press) -> None:
        self._answer(press, lambda question: question.default)

    def do_decline(self, press: Press) -> None:
        self._answer(press, lambda _: None)

    def do_submit(self, press: Press) -> None:
        self._answer(press, lambda question: read_answer(question, press.fields))

    def do_reveal(self, _: Press) -> None:
        self.playback.reveal()
        self.playback.pressed()

    def do_uncover(self, press: Press) -> None:
        display = self.display(press.viewer)
        if display.question:
            display.hold_to_peek = press.value == "1"
            self.playback.uncover(display.question)
            self.playback.pressed()

    def do_skip(self, _: Press) -> None:
        self.playback.skip()
        self.playback.pressed()

    def do_undo(self, _: Press) -> None:
        undone = self.match.luck_undone
        self.playback.undo()
        self.playback.pressed()
        if self.match.luck_undone > undone:
            self.notices.append(
                tr("That undo went back past a die or a card. It is counted, and the luck stays the same.")
            )

    def do_auto(self, _: Press) -> None:
        if self.playback.bots_are_playing and not self.playback.paused:
            self.match.reveal()

    def do_run_out(self, press: Press) -> None:
        self.playback.run_out(press.value)

    # What one viewer looks at

    def do_sheet(self, press: Press) -> None:
        self.display(press.viewer).sheet = (press.value, "")

    def do_rule(self, press: Press) -> None:
        self.display(press.viewer).sheet = ("rule", press.value)

    def do_player(self, press: Press) -> None:
        if press.value in self.match.players:
            self.display(press.viewer).sheet = ("player", press.value)

    def do_chart(self, press: Press) -> None:
        self.display(press.viewer).chart.asset = check_asset(self.match.box, press.value)

    def do_enlarge(self, press: Press) -> None:
        display = self.display(press.viewer)
        display.chart.enlarged, display.sheet = press.value == "1", ("", "")

    def do_close_guide(self, press: Press) -> None:
        display = self.display(press.viewer)
        display.has_closed_guide = True
        if display.is_whole_table:
            self.playback.guided = False

    def do_dismiss(self, _: Press) -> None:
        """Any press clears the notices, so this one needs to do nothing more."""

    # The table's settings

    def do_pause(self, press: Press) -> None:
        self.playback.paused, self.playback.begun = press.value == "1", True

    def do_guide(self, press: Press) -> None:
        self.playback.guided = bool(press.chosen)

    def do_pace(self, press: Press) -> None:
        self.pace = press.chosen if press.chosen in sheets.PACES else self.pace

    def do_undo_luck(self, press: Press) -> None:
        self.match.may_undo_luck = bool(press.chosen)

    def do_seat(self, press: Press) -> None:
        if self.match.is_over:
            raise IllegalAnswer(tr("No question is left in this game, so no seat can change hands."))
        self.match.set_bot(press.value, press.chosen or None)

    def do_time(self, press: Press) -> None:
        self.match.call_time()
        self.display(press.viewer).sheet = ("", "")
