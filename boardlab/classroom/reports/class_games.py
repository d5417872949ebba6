"""The games that a lesson counts as the class's: those handed in, one played in its notebook, or bots'."""

import json
from functools import cached_property, lru_cache
from typing import Any

from boardlab.classroom.lessons.plan import EditionPath, Plan
from boardlab.classroom.rendering import page
from boardlab.classroom.reports.cell_outputs import in_report, show
from boardlab.classroom.reports.collect import HandedIn, collect
from boardlab.classroom.roster.aliases import class_key
from boardlab.classroom.tables.codes import bell_round, class_checksum
from boardlab.classroom.tables.period import Period, Sheet
from boardlab.language import ENGLISH, current_language, in_language, plural, tr

STAND_IN_TABLES = 6
OTHER_EDITION = "It was played with another edition than the simulated games, so the two may not compare."


class ClassGames:
    def __init__(
        self, plan: Plan, seed: int, edition: EditionPath, saves: EditionPath, class_name: str
    ) -> None:
        self.plan, self.seed, self.edition, self.class_name = plan, seed, edition, class_name
        self.boxes = {play.game: plan.box(play, edition) for play in plan.games}
        self.has_folder = bool(saves)
        self.handed_in = collect(saves, plan, class_name) if saves else HandedIn()
        self.panel: Any = None  # A table's, once the notebook shows one.
        # Tables keep their labels in the teacher's cells, which are English.
        self.language = current_language()

    @property
    def periods(self) -> list[Period]:
        played_here = [self.panel.period] if self.panel and self.panel.period else []
        return list(self.handed_in.periods.values()) or played_here

    @property
    def of_this_lesson(self) -> list[Period]:
        return [period for period in self.periods if period.sheet.lesson == self.plan.number]

    @property
    def with_results(self) -> list[Period]:
        return [period for period in self.periods if period.match.is_over and period.seats_of_students]

    @property
    def standing_in(self) -> bool:
        return not self.with_results

    @property
    def finished(self) -> dict[str, Period]:
        with in_language(self.language):
            return self._labelled(self.with_results) or self._stand_ins

    @property
    def bell_note(self) -> str:
        cut = [period.match for period in self.with_results if bell_round(period.match)]
        by_bots = sum(None not in match.progress.table.bots for match in cut)
        games, counts = len(self.with_results), {"cut": len(cut), "by_bots": by_bots}
        if not cut:
            return ""
        if not by_bots:
            return plural(
                "The bell rang early in {cut} of {count} game.",
                "The bell rang early in {cut} of {count} games.",
                games,
                **counts,
            )
        if by_bots < len(cut):
            return tr(
                "The bell rang early in {cut} of {games} games, and bots played the rest of {by_bots}.",
                games=games,
                **counts,
            )
        return plural(
            "The bell rang early in {cut} of {count} game, and bots played the rest of each.",
            "The bell rang early in {cut} of {count} games, and bots played the rest of each.",
            games,
            **counts,
        )

    def playing(self, game_id: str) -> dict[str, Period]:
        return {label: period for label, period in self.finished.items() if period.match.game.id == game_id}

    def introduce(self) -> None:
        """Say whose games these are, which files need a look, and in a report what students typed."""
        sheets = [period.sheet for period in self.periods]
        classes = {class_key(sheet.class_name): sheet.class_name for sheet in sheets if sheet.class_name}
        said = page(
            "whose.html",
            looked=self.has_folder,
            finished=len(self.with_results),
            bell_note=self.bell_note,
            classes=classes.values(),
            rehearsal=any(sheet.rehearsal for sheet in sheets),
            in_report=in_report(),
        )
        saved = {each.sheet.table: each.match.is_over for each in self.of_this_lesson if not each.sheet.alone}
        names = [self.class_name] if self.class_name else classes.values()
        # By table, since a file's name may hold a student's.
        files = dict(zip(self._labelled(self.periods), self.handed_in.periods, strict=False))
        on_paper = self.handed_in.on_paper
        files |= {tr("Table {table}, on paper", table=sheet.table): name for name, sheet in on_paper.items()}
        show(
            said,
            kind="games",
            for_codes={"saved": saved, "classes": {class_checksum(name): name for name in names}}
            | {"sheets": [sheet.form for sheet in on_paper.values()]},
            fingerprints={label: self.handed_in.fingerprints[name] for label, name in files.items()},
        )
        with in_language(ENGLISH):
            tables = self._labelled(self.of_this_lesson)
        answers = [
            (label, alias, student.answer)
            for label, period in tables.items()
            for alias, student in period.sheet.students.items()
            if student.answer
        ]
        # A file's name may hold a student's, and an answer is an opinion, so neither is projected.
        if notes := self._notes():
            show(page("files.html", notes=notes), kind="files", notes=notes)
        if answers and in_report():
            show(page("answers.html", answers=answers, question=self.plan.writing), kind="answers")

    @cached_property
    def _stand_ins(self) -> dict[str, Period]:
        sets = -(-STAND_IN_TABLES // len(self.plan.places))
        sheets = [
            Sheet.for_bots(self.plan, f"Bots {self.seed}", table, self.plan.table_size)
            for table in range(1, sets * len(self.plan.places) + 1)
        ]
        return {
            tr("Bot table {table}", table=sheet.table): Period.begin(self.plan, sheet, self.edition)
            for sheet in sheets
        }

    def _labelled(self, periods: list[Period]) -> dict[str, Period]:
        classes = {class_key(period.sheet.class_name) for period in periods if period.sheet.lesson}
        labelled = {}
        for number, period in enumerate(periods, 1):
            sheet = period.sheet
            parts = [tr("Table {table}", table=sheet.table)]
            parts += [tr("{alias} alone", alias=sheet.alone)] * bool(sheet.alone) + [sheet.class_name] * (
                len(classes) > 1
            )
            parts += [tr("lesson {number}", number=sheet.lesson)] * (sheet.lesson != self.plan.number)
            labelled[", ".join(parts) if sheet.lesson else tr("Game {number}", number=number)] = period
        return labelled

    def _notes(self) -> dict[str, str]:
        notes = dict(self.handed_in.notes)
        for name, period in self.handed_in.periods.items():
            played, usual = period.match.box, self.boxes[period.match.game.id]
            if _content(played.edition_json) != _content(usual.edition_json):
                notes[name] = f"{notes.get(name, '')} {OTHER_EDITION}".strip()
        return dict(sorted(notes.items()))


@lru_cache(maxsize=8)  # A class's tables mostly share one edition.
def _content(edition_json: str) -> object:
    """An edition without its wording, which changes no game and differs from one release to the next."""
    words = {"goal", "rules", "story", "paper", "credit", "title", "label", "text", "one"}
    words |= {"en", "meaning", "programme"}  # Of a Debate's terms, and of a spending card.
    return json.loads(
        edition_json, object_hook=lambda table: {key: table[key] for key in table if key not in words}
    )
