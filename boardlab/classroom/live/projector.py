"""What the whole room sees. It follows the class by itself, and shows opinions only as totals."""

import segno

from boardlab.classroom.live import polls
from boardlab.classroom.live.class_chart import class_chart, table_colour
from boardlab.classroom.live.jobs import Job
from boardlab.classroom.live.live_class import EVERYBODY, LiveClass
from boardlab.classroom.live.network import Network
from boardlab.classroom.live.table import LiveTable
from boardlab.language import plural, tr, tr_as
from boardlab.screens.controller import WHOLE_TABLE, Controller, Press, Regions, Viewer
from boardlab.screens.markup import Html, button, joined, tag


class Projector(Controller):
    """`online` holds the tokens of the devices that the host has heard from lately."""

    def __init__(self, live: LiveClass, network: Network, bands: Job, report: Job, online: set[str]) -> None:
        super().__init__()
        self.live, self.network, self.bands, self.report, self.online = live, network, bands, report, online

    def draw(self, viewer: Viewer = WHOLE_TABLE, silent: str = "") -> Regions:
        self.language = self.live.state.language
        return super().draw(viewer, silent)

    def render(self, viewer: Viewer = WHOLE_TABLE) -> Regions:
        self.step = self.live.state.step
        drawn = super().render()
        here, open_poll = self.live.here.values(), self.live.poll
        asked = (slide["poll"] for slide in self.live.slides if slide["poll"])
        # While a poll is open, each change of its totals would show how somebody has just voted.
        votes = {poll["number"]: polls.totals(here, poll) for poll in asked if poll is not open_poll}
        return drawn | {"cue": drawn["cue"] | {"slide": self.live.state.section, "votes": votes}}

    def is_current(self, press: Press) -> bool:
        return True

    def do_section(self, press: Press) -> None:
        """A clicker turns the slides here, and the console and the devices follow."""
        self.live.turn_to(press.value)
        self.live.changed(EVERYBODY)

    def page(self) -> Html:
        state = self.live.state
        step = "play" if state.step == "done" and not self.live.source else state.step
        flags = [tr("Rehearsal")] * state.is_rehearsal + [tr("Paused")] * state.is_paused
        if poll := self.live.poll:
            here = self.live.here.values()
            flags.append(
                tr(
                    "{voted} of {all} have voted",
                    voted=sum(polls.has_voted(it, poll) for it in here),
                    all=len(here),
                )
            )
        way_in = (
            None
            if state.is_locked or step == "join"
            else tag("span", tr("Join at"), " ", tag("b", self._short_link))
        )
        top = tag(
            "header",
            tag("b", tr(self.live.plan.title)),
            (tag("span.round", flag) for flag in flags),
            way_in,
            button(".tool", "full_screen", tr("Full screen")),
        )
        return tag("div.projector", top, getattr(self, f"_{step}")())

    @property
    def _short_link(self) -> str:
        return self.network.links.students.removeprefix("http://").removesuffix("/")

    def _join(self) -> Html:
        link, state = self.network.links.students, self.live.state
        code = segno.make(link, error="m").svg_inline(omitsize=True, border=3, light="#fff")
        count = (
            tr("The class is locked")
            if state.is_locked
            else plural("{count} student in", "{count} students in", len(self.live.here))
        )
        closed = tag("p.note", tr("So far this link works only on the teacher's computer."))
        return tag(
            "div.joining",
            tag("div.qr", Html(code), role="img", aria_label=tr("A QR code of {link}", link=link)),
            tag(
                "div",
                tag("h2", tr("Scan to join")),
                tag("p", tr("or type this into a browser:")),
                tag("p.link", self._short_link),
                tag("p", tr("Class code"), " ", tag("b.code", state.code)),
                tag("p.count", count),
                None if self.network.is_open else closed,
            ),
        )

    def _predict(self) -> Html:
        here, plan = self.live.here.values(), self.live.plan
        answered = tr(
            "{answered} of {all} have answered",
            answered=sum(member.has_predicted for member in here),
            all=len(here),
        )
        return tag(
            "div.slide",
            tag("h2", tr(plan.prediction)),
            tag("ol", (tag("li", tr(option)) for option in plan.options)),
            tag("p.count", answered),
        )

    def _play(self) -> Html:
        live = self.live
        tables = [table for _, table in sorted(live.tables.items())]
        # The bots' band would give the answer away to a latecomer who is predicting just now.
        is_secret = any(live.must_predict(it) and it.device in self.online for it in live.members.values())
        bands = {} if is_secret else self.bands.result or {}
        charts = [
            class_chart(playing, play.asset, bands.get(play.game))
            for play in live.plan.games
            if (playing := [table for table in tables if table.match.game.id == play.game])
        ]
        rounds = (
            tag(
                "span.mini" + ".won" * table.playback.is_over,
                tag("b", tr("Table {number}", number=table.number), " "),
                table.period.sheet.treatment and [tr(table.period.sheet.treatment), ", "],
                progress(table),
                _choosing(table),
                style=f"border-left:.4em solid {table_colour(table)}",
            )
            for table in tables
        )
        return joined(tag("div.charts", charts), tag("div.chips", rounds))

    def _discuss(self) -> Html:
        if not self.report.runs:
            return tag("div.slide", tag("h2", tr("Putting your games beside the simulated ones…")))
        return tag("iframe", src=f"slides.html?made={self.report.runs}", title=tr("The lesson's slides"))

    _done = _discuss

    def _write(self) -> Html:
        member = self.live.members.get(self.live.state.projected_answer)
        here = self.live.here.values()
        written = tr(
            "{begun} of {all} have begun", begun=sum(bool(it.student.answer) for it in here), all=len(here)
        )
        return tag(
            "div.slide",
            tag("h2", tr(self.live.plan.writing)),
            tag("blockquote", member.student.answer) if member else tag("p.count", written),
        )


def _choosing(table: LiveTable) -> str:
    """Where all choose at once, the room wants to know how many it waits for, and how the last round went."""
    frame = table.playback.frame
    if not table.match.game.simultaneous:
        return ""
    players, waiting = len(frame.order) - len(frame.out), len(table.playback.actors)
    chosen = tr("{chosen} of {all} have chosen", chosen=players - waiting, all=players) if waiting else ""
    return "".join(f" · {words}" for words in (chosen, frame.translated().scene.status) if words)


def progress(table: LiveTable) -> str:
    frame = table.playback.frame
    return (
        tr_as("a game", "finished")
        if table.playback.is_over
        else tr("round {round}", round=frame.round)
        if frame.round
        else tr("setting up")
    )
