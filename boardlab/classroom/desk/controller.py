"""The teacher's desk: what the commands do for a class, an edition or a print-out, with buttons."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from boardlab.classroom.desk import pages, record_pages
from boardlab.classroom.desk.class_folder import (
    ABOUT,
    CLASS_REPORT,
    CLASS_SLIDES,
    GRADEBOOK,
    HANDED_IN,
    LIVE,
    SETTINGS_FILE,
    STUDENTS,
    TEACHER,
    TO_PROJECT,
    TO_SHARE,
)
from boardlab.classroom.desk.day import Day
from boardlab.classroom.desk.preparing import Preparing
from boardlab.classroom.desk.records import Records, keep
from boardlab.classroom.desk.term import classes_in, folders_of, forget, term_csv
from boardlab.classroom.lessons.editions import open_edition, standard_edition
from boardlab.classroom.paper.printing import print_html
from boardlab.classroom.reports.entries import write_entries
from boardlab.classroom.reports.gradebook import SCORE
from boardlab.classroom.tables.period import slug
from boardlab.engine.opening import open_box
from boardlab.errors import BadSetup, BoardlabError, checked_language
from boardlab.files.disk import write_whole
from boardlab.language import ENGLISH
from boardlab.library import GAME_IDS, find_game
from boardlab.screens.controller import Download, Press
from boardlab.screens.markup import Html, alert, button, joined, tag

AFTER_CLASS_ACTIONS = ("hand_in", "report", "share", "remove", "put_back", "choose", "show")


class Desk(Preparing):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.host: Callable[..., None] = lambda folder, **settings: None  # The panel's, for a live class.
        self._chosen |= {"game": GAME_IDS[0], "labels": "classroom", "out_of": "", "paper_language": ENGLISH}
        self._on_page: dict[str, str] = {}  # What her fields began with, to tell what she changes.
        self._unsaved: list[str] = []  # Why what she typed could not be saved.
        self._last_action = ""

    def press(self, press: Press) -> Download | None:
        """If what she typed cannot be saved, the page stays as it is."""
        if self.step in press.steps and self.records:
            self._unsaved = []
            with self.guarded(self._unsaved):
                self._save_typed(self.records, press.fields)
            if self._unsaved:
                return None
            if press.action not in ("download", "typed"):  # These must leave the page where it is.
                self._last_action = press.action
        return super().press(press)

    def do_typed(self, _: Press) -> None:
        """Any press saves what was typed."""

    def _save_typed(self, records: Records, fields: Mapping[str, str]) -> None:
        """Only what she has changed here, so that what came from Excel or a live class meanwhile stands."""
        day = records.day
        changed = {name: text for name, text in fields.items() if self._on_page.get(name, text) != text}
        if typed := {name: text for name, text in changed.items() if name in day.source.own_defaults}:
            write_entries(day.folder / SETTINGS_FILE, day.settings | typed)
        attendance, scores = (
            {name.removeprefix(column): text for name, text in changed.items() if name.startswith(column)}
            for column in ("attendance ", "score ")
        )
        if attendance or scores:
            self.news = records.enter(attendance, scores).notices
        self._on_page |= changed

    def after(self, press: Press) -> None:
        if press.action != "typed":  # Any other press has the fields drawn afresh.
            self._on_page = {}
        super().after(press)

    # A live class

    def do_live(self, press: Press) -> None:
        """The value is a lesson's number, or a game's id."""
        is_game = press.value in GAME_IDS
        name = f"{time.strftime('%Y-%m-%d')}-{press.value if is_game else f'lesson-{press.value}'}"
        folders = (self.folder / (f"{name}-class-{number}" if number > 1 else name) for number in count(1))
        settings: dict[str, object] = {"lesson": press.value}
        if is_game:  # A lesson's house rules make the game short enough for a period.
            rules = next(plan.house_rules(press.value) for plan in self._plans if plan.play_of(press.value))
            settings = {"game": press.value, "house_rules": rules}
        self.say_busy("Starting the class…")
        self.host(next(folder for folder in folders if not folder.exists()), **settings)

    def do_host(self, press: Press) -> None:
        self.say_busy("Starting the class…")
        self.host(self.folder / press.value)

    # A period

    def do_open(self, press: Press) -> None:
        self.open(Day.reopen(self.folder / press.value) if press.value else None)

    def do_rehearse(self, _: Press) -> None:
        assert self.day
        self.say_busy("Bots are playing the whole class. This can take a minute…")
        self.day.rehearse()

    def do_class_language(self, press: Press) -> None:
        day = replace(self._open.day, language=checked_language(press.value))
        self.say_busy("Running the lesson. This can take a minute…")
        day.write()
        self.open(day)
        self.news = ["The class's language is changed. Download its pages and notebooks again."]

    def do_in_language(self, press: Press) -> Download:
        """The value is one of the day's `printables`, and a language. An old folder lacks the files."""
        day, (kind, code) = self._open.day, press.value.split()
        return Download(
            f"{day.folder.name}-{kind}-{code}.html", day.to_print(kind, checked_language(code)).encode()
        )

    def do_download(self, press: Press) -> Download:
        return self._download(press.value)

    def _download(self, part: str) -> Download:
        day = self._open.day
        name = f"{day.folder.name}-{part.removeprefix(TEACHER + '/').replace('/', '-')}"
        if part == STUDENTS:
            return Download(f"{name}.zip", day.zip_for_students())
        if part == GRADEBOOK:  # It takes no time to make, so it is never out of date.
            self.news = self._looked_again().enter({}, {}).notices
        return Download(name, (day.folder / part).read_bytes())

    @property
    def _open(self) -> Records:
        assert self.records
        return self.records

    def _looked_again(self) -> Records:
        """Files may have been put in the folder by hand, or by a live class."""
        self.records = Records(self._open.day)
        return self.records

    def do_project(self, _: Press) -> Download:
        self.say_busy("Running the lesson. This can take a minute…")
        self._open.day.project()
        return self._download(TO_PROJECT)

    # After class

    def do_hand_in(self, press: Press) -> None:
        for name, content in press.files.items():
            self._open.add(name, content)
        self._follow_the_files()

    def do_remove(self, press: Press) -> None:
        self._open.remove(press.value)
        self._follow_the_files()

    def do_put_back(self, press: Press) -> None:
        self._open.put_back(press.value)
        self._follow_the_files()

    def do_choose(self, press: Press) -> None:
        self._open.choose(press.value)
        self._follow_the_files()

    def _follow_the_files(self) -> None:
        if (self._open.folder / GRADEBOOK).exists():
            self.news = self._open.enter({}, {}).notices

    def _ready_to_report(self) -> Day:
        if not self._looked_again().files.has_games:
            raise BadSetup("No game of this class has been handed in. Add the tables' files first.")
        self.say_busy("Running the lesson on your class's games. This can take a minute…")
        return self._open.day

    def do_share(self, press: Press) -> Download:
        day = self._ready_to_report()
        return self._download(day.share(press.value).relative_to(day.folder).as_posix())

    def do_report(self, _: Press) -> None:
        day = self._ready_to_report()
        report = day.report(day.folder / HANDED_IN, day.folder / CLASS_REPORT)
        write_whole(day.folder / TO_SHARE, report.html("students"))
        write_whole(day.folder / CLASS_SLIDES, report.html("slides"))

    def show_scores(self) -> None:
        self.news, self.showing = self._looked_again().gradebook().notices, "scores"

    def do_show(self, press: Press) -> None:
        if press.value == "scores":
            self.show_scores()
        else:
            super().do_show(press)

    def do_take_scores(self, press: Press) -> None:
        book = self._open.gradebook()
        for name, content in press.files.items():
            with TemporaryDirectory() as scratch:
                book.take_scores(keep(Path(scratch), name, content))
        book.write()
        self.news = book.notices

    def do_export(self, press: Press) -> Download:
        [(name, content)] = press.files.items()
        scored, self.news = self._open.export(content, name, self._chosen["out_of"].strip())
        return Download(Path(name).with_stem(f"{Path(name).stem}-scored").name, scored)

    # The term

    def do_term(self, press: Press) -> Download:
        days = classes_in(self.folder)[press.value]
        return Download(f"{slug(days[0].class_name)}-term.csv", term_csv(days).encode())

    def do_forget(self, press: Press) -> None:
        forget(folders_of(self.folder, press.value))
        self.news = ["The class's names and answers are deleted."]

    def do_forget_walk_in(self, press: Press) -> None:
        forget([self.folder / press.value])
        self.news = ["The class's answers are deleted."]

    # Editions and paper

    def do_edition(self, press: Press) -> None:
        """With no file, this goes back to the standard editions."""
        self._edition = None
        for name, content in press.files.items():
            with TemporaryDirectory() as scratch:  # A file with a mistake is not kept.
                game = open_edition(keep(Path(scratch), name, content)).game
            self._edition = pages.OwnEdition(keep(self.folder / "editions", name, content), name, game)
            self._chosen["game"] = game.id

    def do_copy_edition(self, _: Press) -> Download:
        return Download(f"my-{self._chosen['game']}.toml", standard_edition(self._chosen["game"]))

    def do_print(self, _: Press) -> Download:
        game, own = find_game(self._chosen["game"]), self._edition
        labels = {"labels": self._chosen["labels"]} if "labels" in game.house_rules else {}
        box = open_box(game, own.path if own and own.game is game else None, labels)
        return Download(
            f"{game.id}-on-paper.html", print_html(box, language=self._chosen["paper_language"]).encode()
        )

    def do_print_lesson(self, press: Press) -> Download:
        """The value picks a game and a treatment, as a place in the plan."""
        assert self.day
        plan = self.day.source.plan
        play, place = plan.places[int(press.value)]
        name, rules = "", {}
        if play.treatments:
            name, rules = play.treatments[place].name, play.treatments[place].house_rules
        html = print_html(plan.box(play, self.day.edition, rules), name, play.outcome, self.day.language)
        return Download(f"{slug(f'lesson {plan.number} {play.game} {name}')}-on-paper.html", html.encode())

    # Pages

    def page(self) -> Html:
        # This is there even when empty, or the fields below would be made anew while she types.
        words = joined(map(alert, self._unsaved), (tag("p.remark", it) for it in self.news))
        said = tag("div.news", words, role="status", tabindex=-1, data_focus=bool(words))
        try:
            return joined(said, self._cards(), map(alert, self._unsaved))  # The page may be long.
        except BoardlabError as error:  # A file of the period was damaged while it was open.
            return joined(alert(str(error)), button(".plain", "open", "Back", value=""))

    def _cards(self) -> Html:
        if self.records and self.showing == "scores":
            book = self.records.gradebook()
            for alias, line in book.lines.items():
                self._on_page.setdefault(f"attendance {alias}", line["attendance"])
                self._on_page.setdefault(f"score {alias}", line[SCORE])
            return record_pages.scores(self.records, book, self._chosen["out_of"])
        if self.records:
            for name, value in (self.records.day.source.own_defaults | self.records.day.settings).items():
                self._on_page.setdefault(name, str(value))
            return joined(
                pages.before_class(self.records.day),
                pages.in_class(self.records.day),
                record_pages.after_class(self.records, self._last_action in AFTER_CLASS_ACTIONS),
            )
        if self._draft:
            return self.list_page()
        hosted = self._hosted()
        walk_ins = [name for name in hosted if not (self.folder / name / ABOUT).exists()]
        return joined(
            pages.live(self._plans, hosted[:6]),
            pages.prepare(self._edition),
            pages.classes(classes_in(self.folder), walk_ins),
            pages.paper(self._chosen),
        )

    def _hosted(self) -> list[str]:
        """The folders of the live classes, the latest first."""
        files = sorted(self.folder.glob(f"*/{LIVE}"), key=lambda path: -path.stat().st_mtime)
        return [path.parent.parent.name for path in files]
