"""The what-if page: a form, and under it an answer that sharpens as the games come in."""

from collections.abc import Iterable, Mapping
from typing import Any

from boardlab.analysis.batches import MOST_GAMES
from boardlab.analysis.comparison import Comparison
from boardlab.analysis.simulation import chosen_measures
from boardlab.analysis.sweeps import Sweep
from boardlab.charts import comparison, flows, outcomes, sweep, wins
from boardlab.charts.experiments import Measure, finding, measures
from boardlab.charts.style import as_json
from boardlab.engine.board import Graph
from boardlab.engine.edition import EditionGiven
from boardlab.engine.game import Bot, Game
from boardlab.engine.match import Match
from boardlab.engine.setup import nearest_count, seat
from boardlab.errors import BadSetup, whole_number
from boardlab.files.schema import LARGEST_NUMBER
from boardlab.language import current_language, number, plural, tr, tr_as, translatable
from boardlab.library import GAME_IDS, find_game, prepare
from boardlab.screens.controller import WHOLE_TABLE, Controller, Download, Press, Regions, Viewer
from boardlab.screens.markup import GO_ON, Html, alert, button, card, field, joined, menu, plot, row, tag
from boardlab.screens.what_if.form import RulesForm
from boardlab.screens.what_if.trial import Trial

RUN_LENGTHS = (100, 300, 1000, 3000, 10_000)
USUAL_SEATS = 4
MOMENT = 0.2  # Seconds of play between two looks at the page, which is about how long Stop takes.
GROWTH = 1.2  # The answer is drawn again when the games have grown by this much. Less would hardly show.
HINT = translatable("Change a rule or two, and press Run. Bots play both ways, with the same dice and cards.")
RANGES = translatable(
    "Or try a whole range of values, of a rule or of a number in the game. Changes above apply to all."
)
NO_RULES = translatable("This game has no house rules to change. Choose another.")


class WhatIf(Controller):
    """The page behind `boardlab.what_if`, which describes the arguments. The host says how many `cores`.

    While a run lasts, the page's script answers each drawing with a tick, and each tick plays for a moment.
    So Stop gets its turn with no thread, of which a browser's Python has none.
    """

    has_switch = True

    def __init__(
        self,
        game: str | Game | None = None,
        bots: Iterable[str | Bot] | None = None,
        games: int = 300,
        seed: int = 0,
        house_rules: Mapping[str, Any] | None = None,
        edition: EditionGiven = None,
        board: Graph | None = None,
        cores: int = 1,
    ) -> None:
        super().__init__()
        game = find_game(GAME_IDS[0] if game is None else game)
        bots = _usual_bots(game) if bots is None else bots
        self.form = RulesForm(prepare(game, (), bots, house_rules, edition, board))
        self.games = whole_number("games", games, 2, MOST_GAMES)
        self.seed, self.cores = whole_number("The seed", seed, 0, LARGEST_NUMBER), cores
        self.trial: Trial | None = None
        self.comparison: Comparison | None = None  # Of a run that is over.
        self._catalog = list(dict.fromkeys([*map(find_game, GAME_IDS), game]))
        self._forms, self._run_lengths = {game: self.form}, sorted({*RUN_LENGTHS, self.games})
        self._measure, self._answer, self._last = "", Html(), ("", "")
        self._ticks = self._games_drawn = 0
        self._answer_language = ""

    @classmethod
    def like(cls, match: Match) -> "WhatIf":
        """Starts from the rules, the edition and the number of players of a game that people have played."""
        page, game = cls(match.game), match.game
        page.form = page._forms[game] = RulesForm(
            seat(match.box, (), [game.default_bot] * len(match.players))
        )
        return page

    def press(self, press: Press) -> Download | None:
        """Whichever button is pressed, what has been typed is kept."""
        if self.is_current(press) and self.allows(press) and press.action != "tick":
            self.form.typed |= press.fields
            self._last = (press.action, press.value)
        return super().press(press)

    def do_keep(self, _: Press) -> None:
        """Only redraws the form."""

    do_typed = do_keep

    def do_game(self, press: Press) -> None:
        game = self._catalog[int(press.chosen)]
        if game not in self._forms:
            self._forms[game] = RulesForm(prepare(game, (), _usual_bots(game), None, None))
        self.forget_run()
        self.form, self._measure = self._forms[game], ""

    def do_games(self, press: Press) -> None:
        self.games = int(press.chosen)

    def do_try(self, press: Press) -> None:
        self.form.set(press.value, self.form.rules[press.value].on)

    def do_vary(self, press: Press) -> None:
        self.form.ranges.choose(int(press.value), press.chosen)

    def do_reset(self, _: Press) -> None:
        self.form.reset()

    def do_run(self, _: Press) -> None:
        self.forget_run()  # Old charts must not pass for the answer to a new question.
        self.trial = Trial(self.form, self.games, self.seed, self.cores)
        self._play_on(self.trial, 0)

    def do_tick(self, press: Press) -> None:
        # With two views of one panel, each sends every tick.
        if self.trial and not self.trial.is_over and press.value == str(self._ticks):
            self._play_on(self.trial, MOMENT)

    def do_stop(self, _: Press) -> None:
        if self.trial and not self.trial.is_over:
            self.trial.run.stopped = True
            self._play_on(self.trial, 0)

    def do_measure(self, press: Press) -> None:
        if self.trial:
            self._measure = press.chosen
            self._draw_answer(self.trial)

    def forget_run(self) -> None:
        if self.trial:
            self.trial.close()
        self.trial, self.comparison, self._games_drawn = None, None, 0

    def _play_on(self, trial: Trial, seconds: float) -> None:
        self._ticks += 1
        try:
            trial.play_on(seconds)
            if trial.is_over or trial.games >= GROWTH * self._games_drawn:
                self._draw_answer(trial)
        except KeyboardInterrupt:  # The notebook's own stop button may come in the middle of a batch.
            self.forget_run()
            raise BadSetup(tr("Stopped. To keep the games so far, use the panel's own Stop.")) from None
        except Exception:
            self.forget_run()
            raise
        self.comparison = trial.result() if trial.is_over else None

    def _draw_answer(self, trial: Trial) -> None:
        compared, listed = trial.result(), self.form.listed
        ends, settings = compared, {"changes": listed(trial.changes)}
        headline = translatable("With your rules ({changes}), {finding}")
        if isinstance(compared, Sweep):
            first, *_, last = compared.points
            ends = Comparison({label: compared.variants[label] for label in (first, last)})
            settings |= {"first": listed(compared.points[first]), "last": listed(compared.points[last])}
            if trial.changes:
                headline = translatable("With your rules ({changes}), from ({first}) to ({last}), {finding}")
            else:
                headline = translatable("From ({first}) to ({last}), {finding}")
        # Until the end, the clearest measure would change from one moment to the next. A sweep's two ends
        # cannot tell which is clearest, so its chart stays the one that was being watched.
        can_pick = trial.is_over and not trial.over
        keys = measures(ends) if can_pick else chosen_measures(list(ends.variants.values()), "all", None)
        measure = self._measure if self._measure in keys else keys[0]
        titles = [(key, Measure(ends, key).title) for key in keys]
        headline = tr(headline, finding=finding(ends, measure, judged=trial.is_over), **settings)
        ignored = listed({name: trial.changes[name] for name in trial.ignored if trial.is_over})
        # Screen readers hold back a status that is busy, and so read only the last.
        busy = str(not trial.is_over).lower()
        self._answer = joined(
            tag("p.finding", headline, role="status", aria_busy=busy, tabindex=-1, data_focus=True),
            tag("div", ignored and _remark(ignored, trial.checked)),
            row(field(tr("Compare"), menu(titles, measure, data_do="measure"))),
            (tag("div.scrolled", plot(figure)) for figure in _figures(compared, measure, trial.is_over)),
        )
        self._games_drawn, self._answer_language = trial.games, current_language()

    def render(self, viewer: Viewer = WHOLE_TABLE) -> Regions:
        """A notice goes under the form, where people are looking when a run fails."""
        if self.trial and self._answer_language != current_language():
            self._draw_answer(self.trial)
        answer = self.trial and card(_progress(self.trial), self._answer)
        page = tag("div.what-if", self._question(), tag("div", map(alert, self.notices)), answer)
        tick = self._ticks if self.trial and not self.trial.is_over else 0
        cue = {"page": self.step, "tick": tick, "plots": True}
        return {"page": page if viewer == WHOLE_TABLE else "", "cue": cue}

    def _question(self) -> Html:
        form, action = self.form, self._last[0]
        titles = [(str(place), game.title) for place, game in enumerate(self._catalog)]
        lengths = [(str(count), number(count)) for count in self._run_lengths]
        chosen, is_fixed = str(self._catalog.index(form.game)), not form.ranges.settings
        return card(
            tag("h2", tr("What if the rules were different?"), tabindex=-1),
            tag("p", tr(NO_RULES if is_fixed else HINT)),
            row(
                field(tr_as("which one to play", "Game"), menu(titles, chosen, data_do="game")),
                field(tr_as("how many to play", "Games"), menu(lengths, str(self.games), data_do="games")),
            ),
            form.seat_fields(),
            tag("div", (form.rule_row(name, self._last == ("try", name)) for name in form.rules)),
            not is_fixed and tag("div.ranges", tag("p", tr(RANGES)), form.ranges.fields()),
            row(
                button(GO_ON, "run", tr_as("a simulation", "Run"), disabled=is_fixed),
                button(".plain", "reset", tr(form.label), disabled=is_fixed, data_focus=action == "reset"),
            ),
        )


def _progress(trial: Trial) -> Html:
    counts = {"done": trial.games, "total": trial.run.games}  # A run has at least two games.
    if trial.is_over and trial.games == trial.run.games:
        return tag("div.playing", tag("span", tr("Played {total} games.", **counts)))
    if trial.is_over:
        return tag("div.playing", tag("span", tr("Stopped after {done} of {total} games.", **counts)))
    return tag(
        "div.playing",
        button(".plain", "stop", tr_as("a simulation", "Stop")),
        tag("progress", value=trial.games, max=trial.run.games, aria_label=tr("Games played")),
        tag("span", tr("An early estimate, with {done} of {total} games played.", **counts)),
    )


def _remark(ignored: str, games: int) -> Html:
    what = plural(
        "In {count} game, this changed nothing ({changes}).",
        "In {count} games, this changed nothing ({changes}).",
        games,
        changes=ignored,
    )
    why = tr(
        "A simulation ignores a setting that is only for people, such as a clock. "
        "Other settings matter rarely, or only together with another rule."
    )
    return tag("p.remark", what, " ", why)


def _figures(compared: Comparison, measure: str, in_full: bool) -> list[dict[str, Any]]:
    """A run that is still going has only the first, so that the time goes to playing."""
    if isinstance(compared, Sweep):
        return [as_json(sweep)(compared, measure)]
    change = as_json(comparison)(compared, measure)
    if not in_full:
        return [change]
    spread = as_json(wins)(compared) if measure == "won" else as_json(outcomes)(compared, measure)
    return [change, spread, as_json(flows)(compared, measure if measure in compared.game.assets else None)]


def _usual_bots(game: Game) -> list[str]:
    return [game.default_bot] * nearest_count(game, USUAL_SEATS)
