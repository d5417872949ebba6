"""The teacher's desk: what `boardlab class` and `boardlab report` do, with buttons."""

import io
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from boardlab.charts.words import counted
from boardlab.classroom.aliases import LONGEST_CLASS_NAME, checked_class_name
from boardlab.classroom.before import (
    CLASS_REPORT,
    GRADEBOOK,
    GUIDE,
    HANDED_IN,
    SEATING,
    STUDENTS,
    TEACHER,
    TO_PROJECT,
    Day,
)
from boardlab.classroom.form import FormPanel, Press, card, field, heading, row
from boardlab.classroom.period import slug
from boardlab.classroom.roster import parse_roster
from boardlab.classroom.source import find_lesson, lesson_paths, read_source
from boardlab.engine.game import as_title
from boardlab.engine.text import write_whole
from boardlab.errors import BadFile, BadSetup, BoardlabError
from boardlab.panels.markup import Html, button, joined, menu, tag

MOST_LAPTOPS = 20
MADE_UP = [f"Made-up student {number}" for number in range(1, 31)]


def run_a_class(folder: str | Path = "classes") -> "Desk":
    """A panel that prepares a period and reports on it. Each class gets a folder of its own in `folder`."""
    return Desk(Path(folder).expanduser().absolute())


class Desk(FormPanel):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.day: Day | None = None
        self._plans = [read_source(path).plan for path in lesson_paths()]
        self._chosen = {"lesson": "1", "class_name": "", "tables": ""}
        self._names: list[str] = []
        self._edition: Path | None = None
        self._own: dict[str, str] = {}  # What was typed for a lesson's own parameters.
        self._notes: dict[str, str] = {}
        self.draw()

    def do_roster(self, press: Press) -> None:
        self._chosen |= press.fields
        for name, content in press.files.items():
            self._names = []
            self._take(parse_roster(content, name), Path(name).stem[:LONGEST_CLASS_NAME])

    def do_made_up(self, press: Press) -> None:
        self._chosen |= press.fields
        self._take(MADE_UP, "Made-up class")

    def _take(self, names: list[str], class_name: str) -> None:
        """The class is named after its list, unless the teacher has typed a name."""
        if self._chosen["class_name"] in ("", self._chosen.get("offered")):
            self._chosen |= {"class_name": class_name, "offered": class_name}
        self._names = names

    def do_edition(self, press: Press) -> None:
        self._chosen |= press.fields
        self._edition = next(iter(_keep(self.folder / "editions", press.files)), None)

    def do_prepare(self, press: Press) -> None:
        self._chosen |= press.fields
        if not self._names:
            raise BadSetup("Choose your class list first, or try a made-up class.")
        source, name = find_lesson(self._chosen["lesson"]), checked_class_name(self._chosen["class_name"])
        tables = int(self._chosen["tables"]) if self._chosen["tables"] else None
        folder = self.folder / slug(f"{name} lesson {source.plan.number}")
        day = Day.seated(source, name, self._names, folder, tables, self._edition)
        self.form.busy = "Seating the class and running the lesson. This can take a minute…"
        day.write()
        self.day, self._notes, self._own = day, {}, {}

    def do_open(self, press: Press) -> None:
        self.day = Day.reopen(self.folder / press.value) if press.value else None
        self._notes, self._own = {}, {}

    def do_project(self, press: Press) -> None:
        assert self.day
        self._own |= press.fields
        self.form.busy = "Running the lesson. This can take a minute…"
        self.day.project(**self._own)
        self.do_download(press._replace(value=TO_PROJECT))

    def do_rehearse(self, _: Press) -> None:
        assert self.day
        self.form.busy = "Bots are playing the whole class. This can take a minute…"
        self.day.rehearse()

    def do_hand_in(self, press: Press) -> None:
        assert self.day
        self._own |= press.fields
        _keep(self.day.folder / HANDED_IN, press.files)

    def do_report(self, press: Press) -> None:
        assert self.day
        self._own |= press.fields
        if not _files_in(self.day.folder / HANDED_IN):
            raise BadSetup("Add the tables' files first.")
        self.form.busy = "Running the lesson on your class's games. This can take a minute…"
        self._notes = self.day.report(
            self.day.folder / HANDED_IN, self.day.folder / CLASS_REPORT, **self._own
        )

    def do_download(self, press: Press) -> None:
        assert self.day
        path = self.day.folder / press.value
        name = f"{self.day.folder.name}-{press.value.removeprefix(TEACHER + '/').replace('/', '-')}"
        if path.is_dir():
            self.download(f"{name}.zip", _zipped(path))
        else:
            self.download(name, path.read_bytes())

    def page(self) -> Html:
        return self._day_page(self.day) if self.day else self._first_page()

    def _first_page(self) -> Html:
        lessons = [(str(plan.number), f"{plan.number}. {plan.title}") for plan in self._plans]
        laptops = [("", "As many as it takes"), *((str(n), str(n)) for n in range(1, MOST_LAPTOPS + 1))]
        name = tag("input", name="class_name", value=self._chosen["class_name"], maxlength=LONGEST_CLASS_NAME)
        # No name is shown here, since a notebook can be saved with what its widgets show.
        found = f"✓ Your list has {counted(len(self._names), 'student')}."
        edition = button("", "edition", f"Do not use {self._edition.name}") if self._edition else None
        return joined(
            card(
                heading("Before class", "Prepare a period"),
                tag("p", "Your class list can be a CSV or Excel file, or have one name on each line."),
                row(
                    _upload("roster", "Choose your class list", main=not self._names),
                    button("", "made_up", "Try a made-up class"),
                ),
                tag("p", tag("b", found)) if self._names else None,
                row(
                    field("Lesson", menu(lessons, self._chosen["lesson"], name="lesson")),
                    field("Class", name),
                    field("Laptops", menu(laptops, self._chosen["tables"], name="tables")),
                ),
                row(
                    button(".day-go" * bool(self._names), "prepare", "Prepare the period"),
                    edition or _upload("edition", "Use an edition of my own", accept=".toml"),
                ),
            ),
            self._prepared(),
        )

    def _prepared(self) -> Html | None:
        buttons = []
        for seating in sorted(self.folder.glob(f"*/{SEATING}"), key=lambda path: -path.stat().st_mtime):
            with suppress(BoardlabError):
                day = Day.reopen(seating.parent.parent)
                buttons.append(button("", "open", str(day), value=day.folder.name))
        title = heading("After class", "Open a period that you prepared")
        return card(title, tag("div.day-stack", buttons)) if buttons else None

    def _day_page(self, day: Day) -> Html:
        def downloads(*parts: str) -> Html:
            rows = (
                tag("tr", tag("td", GUIDE[part]), tag("td", _download(part)))
                for part in parts
                if (day.folder / part).exists()
            )
            return tag("table", tag("tbody", rows))

        rehearsal = [part for part in GUIDE if "rehearsal" in part]
        before = [part for part in GUIDE if part not in (*rehearsal, HANDED_IN, CLASS_REPORT, GRADEBOOK)]
        handed_in = len(_files_in(day.folder / HANDED_IN))
        return joined(
            card(
                heading("Before class", day.source.plan.title, str(day)),
                downloads(*before, *rehearsal),
                row(
                    button("", "rehearse", "Rehearse with bots"),
                    button("", "open", "Another class", value=""),
                ),
                tag("p.day-note", f"All of it is also in the folder {self.folder.name}/{day.folder.name}."),
            ),
            self._own_card(day),
            card(
                heading("After class", "Report and gradebook", f"Files handed in so far: {handed_in}."),
                row(
                    _upload("hand_in", "Add the tables' files", main=not handed_in, multiple=True),
                    button(".day-go" * bool(handed_in), "report", "Make the report and gradebook"),
                ),
                downloads(CLASS_REPORT, GRADEBOOK),
                (tag("p.day-note", tag("b", name), f": {note}") for name, note in self._notes.items()),
            ),
        )

    def _own_card(self, day: Day) -> Html | None:
        fields = [
            field(as_title(name), tag("input", name=name, value=self._own.get(name, str(default)), size=40))
            for name, default in day.source.own_defaults.items()
        ]
        said = "The lesson plan says what to type. The report after class uses it too."
        again = button("", "project", "Make and download the report to project", data_enter=True)
        return (
            card(heading("In class", "This lesson's own settings", said), row(fields, again))
            if fields
            else None
        )

    def __repr__(self) -> str:
        return "<The teacher's desk. To see it, choose Run All Cells in the Run menu.>"


def _upload(action: str, label: str, main: bool = False, **attributes: object) -> Html:
    return tag(
        "label.day-upload" + ".day-go" * main, label, tag("input", type="file", data_do=action, **attributes)
    )


def _download(part: str) -> Html:
    name = f"{part}.zip" if part == STUDENTS else Path(part).name
    return button("", "download", f"Download {name}", value=part)


def _files_in(folder: Path) -> list[Path]:
    inside = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [
        path for path in inside if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]


def _keep(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Two laptops may give different files one name, and neither must replace the other."""
    kept = []
    for name, content in files.items():
        first = folder / Path(name).name
        if first.parent != folder or first.name.startswith("."):
            raise BadFile(f"Cannot keep a file called {name!r}. Give it another name.")
        names = (first.with_stem(f"{first.stem} ({number})") if number else first for number in count())
        kept.append(next(path for path in names if not path.exists() or path.read_bytes() == content))
        write_whole(kept[-1], content)
    return kept


def _zipped(folder: Path) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in _files_in(folder):
            if path.parent == folder:  # Not the games that were played in it.
                archive.write(path, path.name)
    return packed.getvalue()
