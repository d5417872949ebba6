"""What one student's device shows, from joining to the written answer."""

from boardlab.classroom.lessons.translating import translated_markdown
from boardlab.classroom.live import polls
from boardlab.classroom.live.live_class import EVERYBODY, JOIN_PAGE, LiveClass, Topic
from boardlab.classroom.live.state import Member
from boardlab.classroom.live.table import LiveTable
from boardlab.classroom.rendering import markdown
from boardlab.classroom.tables import pages
from boardlab.classroom.tables.period import LONGEST_ANSWER
from boardlab.language import ENGLISH, plural, series_of, tr
from boardlab.screens import story
from boardlab.screens.controller import WHOLE_TABLE, Controller, Press, Regions, Viewer
from boardlab.screens.display import Display
from boardlab.screens.game import LOOKS
from boardlab.screens.markup import GO_ON, Html, button, card, field, heading, joined, row, tag


def _strip(*words: str, then: Html | None = None) -> Html:
    return tag("div.strip", tag("span", words), then)


def _own_story(display: Display, seats: frozenset[str]) -> Html:
    """Lessons ask students to write about a moment of their own game."""
    told = tag("ol", story.lines(display, 0, seats=seats))
    return tag("details.log", tag("summary", tr("What happened in your game")), told)


class StudentScreen(Controller):
    """The device's token decides its seats. The host makes one of these for each request."""

    has_switch = True

    def __init__(self, live: LiveClass, device: str, language: str = ENGLISH) -> None:
        super().__init__()
        self.language = language
        self.live, self.device, self.held = live, device, live.held_by(device)
        self.number = next((member.table for member in self.held.values()), 0)
        self.table: LiveTable | None = live.tables.get(self.number)
        self.viewer = Viewer(frozenset(filter(None, (member.student.seat for member in self.held.values()))))
        self.to_predict = next((alias for alias, it in self.held.items() if live.must_predict(it)), "")
        poll = live.poll
        voted = [poll["number"], *(polls.vote_of(it, poll) for it in self.held.values())] if poll else ""
        self.step = f"{self.showing}.{len(self.held)}.{self.to_predict}{voted}".replace(" ", "")

    @property
    def topics(self) -> list[Topic]:
        return [EVERYBODY, self.device, self.number if self.showing not in ("join", "wait") else JOIN_PAGE]

    @property
    def showing(self) -> str:
        step = self.live.state.step
        if not self.held:
            return "join"
        if self.live.state.is_paused:
            return "paused"
        if self.to_predict:
            return "predict"
        if self.live.poll:
            return "poll"
        if step in ("play", "discuss") or (step == "done" and not self.live.source):
            return "game" if self.table else "done"
        return "wait" if step in ("join", "predict") else step

    # Presses

    def allows(self, press: Press) -> bool:
        return bool(self.held) or press.action == "join"

    def is_current(self, press: Press) -> bool:
        """Typed words count whenever they arrive, since the teacher may have moved on in mid-sentence."""
        return self.step in press.steps or (press.action == "typed" and self.live.has_reached("write"))

    def press(self, press: Press) -> None:
        if hasattr(self, f"do_{press.action}"):
            super().press(press)
            self.live.changed(self.device, *[JOIN_PAGE] * (press.action == "join"))
        elif self.table and self.showing == "game":
            game = self.table.game
            counts = game.is_current(press) and game.allows(press) and press.action not in LOOKS
            before = game.display(self.viewer).step
            game.press(press)
            if counts and before != game.display(self.viewer).step:
                self.table.moved()
                self.live.table_changed(self.table)
            self.live.announce(self.device)

    def do_join(self, press: Press) -> None:
        self.live.join(self.device, press.value)

    def do_predict(self, press: Press) -> None:
        if member := self.held.get(self.to_predict):
            options = {str(option): option for option in range(len(self.live.plan.options))}
            chosen = options.get(press.value)  # Anything else skips the prediction.
            member.student.prediction, member.has_predicted = chosen, True

    def do_predict_again(self, press: Press) -> None:
        if self.live.state.step == "predict" and press.value in self.held:
            self.held[press.value].has_predicted = False

    def do_vote(self, press: Press) -> None:
        poll = self.live.poll
        for member in [it for it in self.held.values() if poll and not polls.has_voted(it, poll)][:1]:
            self._vote(member, press.value)

    def do_vote_again(self, press: Press) -> None:
        if press.value in self.held:
            self._vote(self.held[press.value], "")

    def _vote(self, member: Member, letter: str) -> None:
        if poll := self.live.poll:
            polls.vote(member, poll, letter)
            if poll.get("parameter"):
                self.live.state.parameters[poll["parameter"]] = str(
                    polls.totals(self.live.here.values(), poll)
                )

    def do_take_over(self, _: Press) -> None:
        for member in self.held.values():
            member.bot_plays = False

    def do_typed(self, press: Press) -> None:
        for alias, member in self.held.items():
            member.student.write(press.fields.get(f"answer {alias}", member.student.answer))

    # Pages

    def render(self, viewer: Viewer = WHOLE_TABLE) -> Regions:
        drawn = super().render()
        if self.table and self.showing == "game":
            game = self.table.game.render(self.viewer)
            return drawn | game | {"cue": drawn["cue"] | game["cue"]}
        return drawn

    def page(self) -> Html:
        page: Html = getattr(self, f"_{self.showing}")()
        return page

    @property
    def _who(self) -> str:
        return " · ".join([", ".join(self.held), tr("Table {number}", number=self.number)])

    def _free_aliases(self, only_table: int = 0) -> Html:
        """By table. In a walk-in class there are none, until the teacher frees a seat."""
        groups = []
        for number, members in self.live.by_table.items():
            free = [
                alias
                for alias, member in members.items()
                if not member.device and not (self.live.state.is_walk_in and member.bot_plays)
            ]
            if free and only_table in (0, number):
                tiles = (button(".plain", "join", alias, value=alias) for alias in free)
                groups.append(
                    joined(tag("h3", tr("Table {number}", number=number)), tag("div.aliases", tiles))
                )
        return joined(groups)

    def _join(self) -> Html:
        state, free = self.live.state, self._free_aliases()
        title = tr(self.live.plan.title)
        if state.is_locked:
            return card(heading(title, tr("The class is locked"), tr("Ask your teacher to let you in.")))
        if state.is_walk_in:
            return card(
                heading(
                    title, tr("Join the class"), tr("You get an alias and a table. Nobody types a name.")
                ),
                row(button(f"{GO_ON}.big", "join", tr("Join"))),
                [tag("p", tr("Or, if you were here already, tap your alias:")), free] if free else None,
            )
        # Every alias is a way on, and the first is marked so that a test or a keyboard can find one.
        marked = Html(free.replace("bp-plain", "bp-plain boardlab-default", 1))
        said = (
            tr("Find your name on the seating chart, and tap the alias beside it.")
            if free
            else tr("Every seat is taken. Ask your teacher to free yours.")
        )
        return card(heading(title, tr("Which alias is yours?"), said), marked)

    def _wait(self) -> Html:
        live, box = self.live, self.live.plan.box(self.live.plan.play_at(self.number), self.live.edition)
        others = [
            alias
            for alias, member in live.here.items()
            if member.table == self.number and alias not in self.held
        ]
        is_predicting = live.state.step == "predict"
        add = (
            button(".plain", "join", tr("Give them an alias"))
            if live.state.is_walk_in
            else self._free_aliases(self.number)
        )
        return card(
            heading(
                tr(live.plan.title),
                plural(
                    "You are {aliases}", "You are {aliases}", len(self.held), aliases=series_of(self.held)
                ),
            ),
            tag(
                "p.result",
                tag("b.code", tr("Table {number}", number=self.number)),
                tr("With {players}.", players=", ".join(others)) if others else None,
            ),
            tag(
                "p",
                [tr("Your prediction is in."), " "] * is_predicting,
                tr("Your teacher will start the next step."),
            ),
            tag("p", tag("b", f"{box.game.title} · "), box.translated().goal),
            row(
                button(".plain", "predict_again", tr("Change {alias}'s prediction", alias=alias), value=alias)
                for alias in self.held
                if is_predicting
            ),
            tag("details", tag("summary", tr("Somebody with no device shares this one")), add)
            if add
            else None,
        )

    def _predict(self) -> Html:
        asked = pages.predict(self.live.plan, self._who, self.to_predict, is_shared=len(self.held) > 1)
        handout = self.live.source.tagged("handout") if self.live.source else []
        return joined(
            asked,
            [
                card(Html(markdown(translated_markdown(it.text))))
                for it in handout
                if it.text.startswith("### Words")
            ],
        )

    def _poll(self) -> Html:
        assert self.live.poll
        return polls.page(self.live.poll, self.held, self._who)

    def _paused(self) -> Html:
        return card(
            heading(
                self._who, tr("Paused"), tr("Eyes on your teacher. Your game and its clocks are waiting.")
            )
        )

    def _game(self) -> Html:
        """A strip above the game, only where there is something to say."""
        assert self.table
        playback, reporter = self.table.playback, tr(self.live.plan.reporter)
        seats = {member.student.seat for member in self.held.values()} - {""}
        if self.live.state.step == "discuss":
            return _strip(tag("b", tr("Look at the projector."), " "), tr("Your class is in the report."))
        if playback.is_over:
            return Html()
        if any(member.bot_plays for member in self.held.values()):
            return _strip(tr("A bot is playing for you."), then=button(GO_ON, "take_over", tr("I am back")))
        if reporter and seats <= set(playback.frame.out):
            return _strip(tag("b", tr("You report."), " "), reporter)
        if not seats <= self.held.keys():
            return _strip(
                f"{self._who}. ", tr("You play the seat of {players}.", players=series_of(sorted(seats)))
            )
        own_rule = pages.own_rule(self.live.plan, self.table.period)
        if own_rule and (playback.frame.round <= 1 or not seats <= set(self.table.period.seats_of_students)):
            return _strip(own_rule)
        return Html()

    def _write(self) -> Html:
        def box(alias: str, member: Member) -> Html:
            text = tag(
                "textarea", member.student.answer, name=f"answer {alias}", rows=7, maxlength=LONGEST_ANSWER
            )
            return field(tr("{alias}'s answer", alias=alias), text)

        said = tr(
            "It is kept as you type. Use no real names. Your teacher may show it to the class, "
            "without your alias."
        )
        return card(
            heading(self._who, tr("Write")),
            tag("p.large", tr(self.live.plan.writing)),
            (box(*each) for each in self.held.items()),
            tag("p.note", said),
            self.table.game.display(self.viewer).once(_own_story, self.viewer.seats)
            if self.table and self.viewer.seats
            else None,
        )

    def _done(self) -> Html:
        return card(
            heading(
                self._who,
                tr("That is all for now"),
                tr("Your teacher has everything. Look at the projector."),
            )
        )
