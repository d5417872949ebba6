"""A game as one viewer may see it. Every region is drawn from this, so it is where secrets are kept."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from boardlab.engine.match import Match
from boardlab.engine.questions import Question
from boardlab.engine.scene import Frame
from boardlab.screens.chart import LiveChart
from boardlab.screens.controller import WHOLE_TABLE, Viewer
from boardlab.screens.playback import Playback

Part = TypeVar("Part")


class Display:
    def __init__(self, playback: Playback, viewer: Viewer) -> None:
        self.playback, self.viewer = playback, viewer
        self.match: Match = playback.match
        self.is_whole_table = viewer == WHOLE_TABLE
        self.sheet = ("results" if playback.is_over else "", "")  # Its name, and whom or what it is about.
        self.chart = LiveChart(playback)
        self.hold_to_peek = self.has_closed_guide = False
        self.notices: list[str] = []
        self._could_act = self.may_act

    def follow_the_turn(self) -> None:
        """On a phone the chart and the log hide the buttons, so they close when this seat's move comes."""
        if self.may_act and not self._could_act:
            self.chart.enlarged = False
            self.sheet = ("", "") if self.sheet[0] == "log" else self.sheet
        self._could_act = self.may_act

    def once(self, draw: Callable[..., Part], *about: Hashable) -> Part:
        """`draw(self, *about)`, for a part that is the same on all of a table's screens. It is drawn once."""
        drawn, key = self.playback.drawn, (draw, self.is_whole_table, self.match.language, *about)
        if key not in drawn:
            drawn[key] = draw(self, *about)
        return cast(Part, drawn[key])

    @property
    def frame(self) -> Frame:
        """The table as far as it has been revealed. The match itself may be rolls and cards further on."""
        return self.playback.frame.translated(self.match.language)

    @property
    def question(self) -> Question | None:
        """An open question for one of this viewer's seats. Nobody else's is ever drawn."""
        return next((asked for asked in self.playback.questions if self.viewer.holds(asked.player)), None)

    @property
    def actor(self) -> str | None:
        """Who must act now. Of several, it is one of this viewer's own if there is any."""
        actors = self.playback.actors
        return next(filter(self.viewer.holds, actors), actors[0] if actors else None)

    @property
    def may_act(self) -> bool:
        return self.is_whole_table or (self.viewer.holds(self.actor) and not self.playback.bots_are_playing)

    @property
    def is_guided(self) -> bool:
        """Those who share a screen learn from one first turn. On their own devices, each has one."""
        if self.is_whole_table:
            return self.playback.guided
        return self.may_act and self.frame.round <= 1 and not self.has_closed_guide

    @property
    def is_shared(self) -> bool:
        """Whether several people look at this screen."""
        return sum(map(self.viewer.holds, self.playback.people)) > 1

    @property
    def followed(self) -> frozenset[str] | None:
        """Whose lines the stage tells, or None for everybody's. When all play at once, they are too many."""
        return self.viewer.seats if self.match.game.simultaneous else None

    @property
    def is_covered(self) -> bool:
        """Secrets and clocks wait until the asked player is ready."""
        question = self.question
        if question is None or self.playback.is_uncovered(question):
            return False
        return question.clock is not None or (
            self.is_shared and bool(question.private or question.wording.secret)
        )

    @property
    def step(self) -> str:
        """Names what there is to press. It outlasts a restart, and other seats' answers leave it alone."""
        question, coming = self.question, self.frame.coming
        position = (
            f"{question.id}.{self.is_covered:d}"
            if question
            else f"{self.frame.logged}{coming and coming.kind}"
        )
        return f"{self.match.id}.{self.playback.undos}.{position}".replace(" ", "")
