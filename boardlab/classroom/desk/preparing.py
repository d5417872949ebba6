"""The desk before class: from a class list to a prepared period."""

from pathlib import Path

from boardlab.classroom.desk import list_pages, pages
from boardlab.classroom.desk.day import Day
from boardlab.classroom.desk.draft import Draft, class_name_from
from boardlab.classroom.desk.records import Records
from boardlab.classroom.desk.term import classes_in, known_as
from boardlab.classroom.lessons.source import Source, find_lesson, shipped_lessons
from boardlab.classroom.roster.aliases import checked_class_name, class_key
from boardlab.classroom.roster.cells import tidy
from boardlab.classroom.roster.changes import Changes
from boardlab.classroom.roster.people import Person
from boardlab.classroom.tables.period import slug
from boardlab.errors import BadSetup
from boardlab.language import ENGLISH
from boardlab.screens.controller import AUTOMATIC, Controller, Download, Press
from boardlab.screens.markup import Html

MADE_UP = [Person(f"Made-up student {number}") for number in range(1, 31)]


class Preparing(Controller):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder, self.showing = folder, "home"
        self.records: Records | None = None  # Of the period that is open.
        self.news: list[str] = []  # What the last press did, which is no error.
        self._plans = [lesson.plan for lesson in shipped_lessons()]
        self._chosen = {"lesson": "1", "class_name": "", "tables": "", "class_language": ENGLISH}
        self._draft: Draft | None = None
        self._edition: pages.OwnEdition | None = None
        self._answers: dict[str, str] = {}  # On who is who, until all are given.
        self._own_lesson: Source | None = None  # That of a period whose list is being changed.

    @property
    def day(self) -> Day | None:
        return self.records.day if self.records else None

    def press(self, press: Press) -> Download | None:
        """Whichever button is pressed, what has been typed on its page is kept."""
        if self.step in press.steps:
            if press.action not in AUTOMATIC:
                self.news = []
            self._chosen |= {name: text for name, text in press.fields.items() if name in self._chosen}
            if self._draft and "list" in press.fields:
                for place, candidate in enumerate(self._draft.candidates):
                    candidate.is_ticked = f"ticked {place}" in press.fields
                    name = tidy(press.fields.get(f"name {place}", candidate.person.name))
                    if name != candidate.person.name:
                        candidate.person = candidate.person._replace(name=name, longer_name="")
                if press.action not in AUTOMATIC:
                    self._draft.add(press.fields.get("added", "").splitlines())
        return super().press(press)

    def do_show(self, press: Press) -> None:
        self.showing = press.value

    def open(self, day: Day | None) -> None:
        self.records, self.showing = Records(day) if day else None, "period" if day else "home"
        self._draft, self._own_lesson, self._chosen["class_name"] = None, None, ""

    # The list

    def do_roster(self, press: Press) -> None:
        for name, content in press.files.items():
            self._read(Draft(name=name, data=content), class_name_from(name))

    def do_paste(self, press: Press) -> None:
        if not press.fields.get("pasted", "").strip():
            raise BadSetup("Paste or type the names first, one on each line.")
        self._read(Draft(name="What you pasted", data=press.fields["pasted"].encode(errors="replace")), "")

    def _read(self, draft: Draft, class_name: str) -> None:
        people = [entry.person for entry in draft.read().students]
        self._check(
            draft, known_as(people, (days[0] for days in classes_in(self.folder).values())) or class_name
        )

    def _check(self, draft: Draft, class_name: str) -> None:
        self._draft, self._chosen["class_name"], self.showing, self.records = draft, class_name, "list", None
        latest = classes_in(self.folder).get(class_key(class_name), [])
        self._chosen["class_language"] = latest[0].language if latest else ENGLISH

    def do_made_up(self, _: Press) -> None:
        self._check(Draft(MADE_UP), "Made-up class")

    def do_sheet(self, press: Press) -> None:
        assert self._draft
        self._draft.read(press.fields["sheet"])

    def do_columns(self, press: Press) -> None:
        assert self._draft and self._draft.found
        columns = dict.fromkeys(int(press.fields[half]) for half in ("first", "last") if press.fields[half])
        self._draft.read(self._draft.found.sheet, list(columns))

    def do_add(self, _: Press) -> None:
        """Any press takes the names that were typed."""

    def do_next_lesson(self, press: Press) -> None:
        days = classes_in(self.folder)[press.value]
        later = (plan.number for plan in self._plans if plan.number > days[0].source.plan.number)
        taught = {day.source.plan.number for day in days}
        self._chosen["lesson"] = str(next((number for number in later if number not in taught), 1))
        self._check(Draft(days[0].people), days[0].class_name)

    def do_change_list(self, _: Press) -> None:
        assert self.day
        day = self.day
        seats_each = len(day.seats) <= len(day.tables) * day.source.plan.table_size
        self._chosen |= {
            "lesson": str(day.source.plan.number),
            "tables": "" if seats_each else str(len(day.tables)),
        }
        self._own_lesson = day.source
        # A live class with no list has aliases for names. A name typed over one is that student's.
        unnamed = {seat.alias for seat in day.seats if seat.name == seat.alias}
        people = [it._replace(formerly=it.name) if it.name in unnamed else it for it in day.people]
        self._check(Draft(people), day.class_name)
        self._chosen["class_language"] = day.language

    # The period

    def _target(self) -> tuple[Source, str, Path, Day | None, Day | None]:
        """The lesson, the class and the folder; the period that is there already; and the class's latest."""
        own, number = self._own_lesson, self._chosen["lesson"]
        source = own if own and str(own.plan.number) == number else find_lesson(number)
        name = checked_class_name(self._chosen["class_name"])
        days = classes_in(self.folder).get(class_key(name), [])
        prepared = next((day for day in days if day.source.plan.number == source.plan.number), None)
        folder = prepared.folder if prepared else self.folder / slug(f"{name} lesson {source.plan.number}")
        return source, name, folder, prepared, next(iter(days), None)

    def _changes(self, same: dict[str, str]) -> Changes:
        if not self._draft:
            raise BadSetup("Choose your class list first, or try a made-up class.")
        *_, prepared, latest = self._target()
        before = prepared or latest
        return Changes(
            before.seats if before else [], before.gone if before else [], self._draft.people(), same
        )

    def do_prepare(self, _: Press) -> None:
        changes = self._changes({})
        if changes.can_ask and changes.unsure and not changes.is_another_class:
            self.showing, self._answers = "who", {}
        else:
            self._prepare({})

    def do_same(self, press: Press) -> None:
        answers = {name: press.fields[f"same {at}"] for at, name in enumerate(self._changes({}).joined)}
        if not all(answers.values()):
            self._answers = answers
            raise BadSetup(f"Say who {next(name for name in answers if not answers[name])} is.")
        self._prepare(
            {name: "" if alias == list_pages.NEW_STUDENT else alias for name, alias in answers.items()}
        )

    def _prepare(self, same: dict[str, str]) -> None:
        assert self._draft
        source, name, folder, prepared, _ = self._target()
        changes = self._changes(same)
        if changes.is_another_class and not prepared:
            raise BadSetup(
                f"{name} is the name of a class of other students. Give this one a name of its own."
            )
        tables = int(self._chosen["tables"]) if self._chosen["tables"] else None
        edition = self._edition.path if self._edition else prepared.edition if prepared else None
        people = self._draft.people() if prepared else changes.people
        language = self._chosen["class_language"]
        day = Day.seated(source, name, people, folder, tables, edition, same if prepared else None, language)
        self.say_busy("Seating the class and running the lesson. This can take a minute…")
        day.write()
        self.open(day)
        self.news = changes.in_words()

    def list_page(self) -> Html:
        assert self._draft
        if self.showing == "who":
            return list_pages.who_is_who(self._chosen["class_name"], self._changes({}), self._answers)
        plans = [*self._plans, *([self._own_lesson.plan] if self._own_lesson else [])]
        return list_pages.check(
            list({it.number: it for it in plans}.values()), self._chosen, self._draft, self._edition
        )
