"""A folder of handed-in files. Whatever cannot be counted is named, and stops nothing."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from boardlab.classroom.lessons.plan import Plan
from boardlab.classroom.reports.score_sheets import ScoreSheet, read_sheet
from boardlab.classroom.roster.aliases import MOST_TABLES, aliases, class_key
from boardlab.classroom.tables.period import Period, Sheet, Student
from boardlab.engine.box import BLANK, box_from_json
from boardlab.engine.match import Match
from boardlab.engine.saves.loading import LARGEST_SAVE, decode_save
from boardlab.engine.saving import encode
from boardlab.errors import BadFile, BoardlabError
from boardlab.files.disk import read_bytes
from boardlab.library import game_of_save

ADVICE = {
    ".zip": " Unzip it, and use the files inside.",
    ".ipynb": " A notebook holds no game: the table gets its file from the button Hand in.",
}


@dataclass
class HandedIn:
    periods: dict[str, Period] = field(default_factory=dict)  # By file name. Unfinished ones too.
    notes: dict[str, str] = field(default_factory=dict)  # By file name.
    fingerprints: dict[str, str] = field(default_factory=dict)
    copies: dict[str, str] = field(default_factory=dict)  # Each earlier copy of a game, and the latest.
    second_games: dict[str, Period] = field(default_factory=dict)  # Of tables that are in `periods`.
    on_paper: dict[str, ScoreSheet] = field(default_factory=dict)  # By file name.

    @property
    def has_games(self) -> bool:
        return bool(self.periods or self.on_paper)

    def for_gradebook(self, lesson: int) -> list[Period]:
        """A table's second game counts too, so that it costs nobody their attendance or answer."""
        real = [period for period in self.second_games.values() if not period.sheet.rehearsal]
        return [period for period in [*self.periods.values(), *real] if period.sheet.lesson == lesson]

    def rivals(self) -> list[list[str]]:
        """The files of each table that has several games. The first is the one in the charts."""
        places = defaultdict(list)
        for name, period in (self.periods | self.second_games).items():
            places[_place(period)].append(name)
        return [names for names in places.values() if len(names) > 1]


def collect(folder: str | PathLike[str], plan: Plan, class_name: str = "") -> HandedIn:
    """With `class_name`, only that class's games count."""
    found = HandedIn()
    for name, path in files_in(Path(folder).expanduser()):
        try:
            if ".json" not in path.name.lower():
                advice = ADVICE.get(path.suffix.lower(), "")
                raise BadFile(f"It is not a save: a table's file ends in .json.{advice}")
            data = read_bytes(path, what="save", limit=LARGEST_SAVE)
            if sheet := read_sheet(data):
                found.on_paper[name] = _checked_sheet(sheet, plan, class_name)
            else:
                found.periods[name] = _period(data, path.name, plan, class_name)
            found.fingerprints[name] = fingerprint(data)
        except BoardlabError as error:
            found.notes[name] = "Left out. " + str(error).replace(str(path), path.name)
    _keep_latest_sheets(found)
    found.copies = _outdone(found.periods, lambda period: period.match.id)
    for name, kept in found.copies.items():
        del found.periods[name]
        found.notes[name] = f"Left out. {kept} is a copy of the same game, at least as far on, and counts."
    for name, kept in _outdone(found.periods, _place).items():
        found.second_games[name] = found.periods.pop(name)
        found.notes[name] = (
            f"Left out of the charts, which have {kept}, another game of the same table. "
            "The gradebook has the attendance and answers of both."
        )
    for name, period in found.periods.items():
        if remarks := _remarks(plan, period):
            found.notes[name] = " ".join(remarks)
    found.periods = dict(sorted(found.periods.items(), key=lambda entry: _place(entry[1])))
    found.notes = dict(sorted(found.notes.items()))
    return found


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def files_in(folder: Path) -> list[tuple[str, Path]]:
    """Those in the folder or below it, each with its name for messages."""
    if not folder.is_dir():
        cause = "it is a file, not a folder" if folder.exists() else "there is no such folder"
        raise BadFile(f"Cannot read the saves in {folder}: {cause}.")
    # A learning platform hands back a folder for each student, and a Mac adds hidden files.
    named = [(path.relative_to(folder), path) for path in folder.rglob("*") if not path.is_dir()]
    return sorted(
        (name.as_posix().encode(errors="replace").decode(), path)
        for name, path in named
        if not any(part.startswith((".", "__MACOSX")) for part in name.parts)
    )


def _period(data: bytes, file_name: str, plan: Plan, class_name: str) -> Period:
    match = decode_save(data, file_name, game_of_save)
    if plan.play_of(match.game.id) is None:
        raise BadFile(f"It is a game of {match.game.title}, which this lesson's tables do not play.")
    at_a_table = "sheet" in match.classroom
    period = Period.of(match, file_name) if at_a_table else _without_names(match, file_name)
    sheet = period.sheet
    if at_a_table and sheet.lesson not in (plan.number, *plan.reuses):
        raise BadFile(f"It is a game from lesson {sheet.lesson}.")
    if class_name and class_key(sheet.class_name) != class_key(class_name):
        raise BadFile(f"It is not a game of the class {class_name}.")
    return period


def _checked_sheet(sheet: ScoreSheet, plan: Plan, class_name: str) -> ScoreSheet:
    if sheet.lesson != plan.number:
        raise BadFile(f"It is a score sheet from lesson {sheet.lesson}.")
    if class_name and not sheet.may_be_of(class_name):
        raise BadFile(f"It is not a score sheet of the class {class_name}.")
    return sheet


def _keep_latest_sheets(found: HandedIn) -> None:
    latest: dict[tuple[str, int], str] = {}
    for name, sheet in sorted(found.on_paper.items(), key=lambda entry: entry[1].saved_at, reverse=True):
        if (kept := latest.setdefault((class_key(sheet.class_name), sheet.table), name)) != name:
            del found.on_paper[name]
            found.notes[name] = f"Left out. {kept} is a later score sheet of the same table, and counts."


def _without_names(match: Match, file_name: str) -> Period:
    """A game from `bl.play` counts too, but its players typed their own names."""
    spare = [alias for table in range(1, 12) for alias in aliases(match.id, 0, table)]
    new = dict(zip(match.players, spare, strict=False))
    in_text = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(new, key=len)[::-1]))

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {new.get(key, key): renamed(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [renamed(inner) for inner in value]
        return in_text.sub(lambda name: new[name[0]], value) if isinstance(value, str) else value

    save = json.loads(encode(match))
    save |= {part: renamed(save[part]) for part in ("seats", "start", "inputs", "ledger")}
    # A message's blanks, and the keys of its values, stay as they are even if a player is called "title".
    blank_or_name = re.compile(f"{BLANK.pattern}|{in_text.pattern}")
    save["log"] = [
        event._replace(
            player=renamed(event.player),
            value=renamed(event.value),
            message=blank_or_name.sub(lambda found: new.get(found[0], found[0]), event.message),
            values={key: renamed(value) for key, value in event.values.items()},
        )
        for event in match.record.log
    ]
    anonymous = decode_save(json.dumps(save).encode(), file_name, game_of_save)
    people = {anonymous.players[entry.seat] for entry in match.record.inputs if entry.kind == "person"}
    students = {alias: Student("present", alias) for alias in anonymous.players if alias in people}
    return Period(anonymous, Sheet("", 0, MOST_TABLES, students=students))


def _place(period: Period) -> tuple[Any, ...]:
    sheet = period.sheet
    own_game = "" if sheet.lesson else period.match.id
    return own_game, class_key(sheet.class_name), sheet.lesson, sheet.table, sheet.alone


def _outdone(periods: dict[str, Period], same: Callable[[Period], Hashable]) -> dict[str, str]:
    """Each file for which a like one is further on, with that one. Files' dates change as they are copied."""

    def progress(name: str) -> tuple[Any, ...]:
        match, sheet = periods[name].match, periods[name].sheet
        further = (not sheet.rehearsal, match.is_over, sheet.date) if same is _place else ()
        return *further, match.revision, len(match.record.log), -len(name)

    latest = {same(periods[name]): name for name in sorted(periods, key=progress)}
    return {name: kept for name, period in periods.items() if (kept := latest[same(period)]) != name}


def _remarks(plan: Plan, period: Period) -> list[str]:
    match, remarks = period.match, []
    if not match.is_over:
        remarks.append(
            f"This game is unfinished (round {match.frame.round}), so it is not in the charts of results. "
            "Its attendance and predictions count."
        )
    elif not period.seats_of_students:
        remarks.append("Bots played every seat, so it is not in the charts of results.")
    if not period.sheet.lesson:
        remarks.append("It was not played at a lesson's table. Its players have been given aliases.")
    if plan.treatment_in(match) is None:
        rules = vars(match.box.house_rules)
        usual = vars(
            box_from_json(match.game, match.box.edition_json, plan.house_rules(match.game)).house_rules
        )
        other = [name for name in rules if name != "labels" and rules[name] != usual[name]]
        remarks.append(f"It was played with other house rules than this lesson's: {', '.join(other)}.")
    return remarks + match.notices
