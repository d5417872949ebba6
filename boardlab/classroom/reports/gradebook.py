"""A row for each student: there or not, predicted or not, and what they typed. Winning is never graded."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path

from boardlab.classroom.reports.score_sheets import ScoreSheet
from boardlab.classroom.roster.seating import Seat, in_list_order
from boardlab.classroom.roster.spreadsheets import read_spreadsheet, spreadsheet
from boardlab.classroom.tables.period import ATTENDANCE, Period
from boardlab.errors import BadFile
from boardlab.files.disk import write_whole

SCORE = "rubric score"
COLUMNS = ("name", "table", "alias", "attendance", "predicted", "answer", "note", SCORE)
IDS = ("id", "email")  # These columns are there only if the class list had them.

Line = dict[str, str]  # One row of a gradebook, by column.


def student_lines(
    seats: Sequence[Seat],
    periods: Iterable[Period],
    corrected: Mapping[str, str],
    on_paper: Sequence[ScoreSheet] = (),
) -> list[Line]:
    """What the tables' files say of each student, in the class list's order.

    `periods` are one class's, for one lesson. `corrected` has the teacher's own attendance, by alias.
    """
    periods, games_of = list(periods), defaultdict(list)
    for period in periods:
        for alias in period.sheet.students:
            games_of[alias].append(period)
    files_from = Counter(period.sheet.table for period in periods if not period.sheet.alone)
    rehearsed = {period.sheet.table for period in periods if period.sheet.rehearsal}
    paper_table_of = _at_paper_tables(seats, on_paper, files_from)
    lines = []
    for seat in in_list_order(seats):
        alias, games = seat.alias, games_of[seat.alias]
        entries = [game.sheet.students[alias] for game in games]
        # A student who moved is absent at one table and here at another.
        attended = [game.sheet for game in games if not game.sheet.alone and alias in game.sheet.here]
        # A live class may have given an absent student another table than the seating chart did.
        listed = [game.sheet for game in games if not game.sheet.alone]
        tables = sorted({sheet.table for sheet in attended or listed[:1]}) or [seat.table]
        # A lost file is no proof that anybody was away.
        is_known = bool(games or files_from[seat.table])
        marked = (sheet.students[alias].attendance for sheet in attended)
        attendance = min(marked, key=ATTENDANCE.index, default="absent") if is_known else ""
        predicted = "yes" if any(entry.prediction is not None for entry in entries) else "no" * is_known
        if is_on_paper := alias in paper_table_of and not attended:
            attendance, tables = "present", [paper_table_of[alias]]
            predicted = "yes" * (predicted == "yes")  # Their prediction is on their handout.
        has_sheet = any(sheet.table == tables[0] for sheet in on_paper)
        by_bot = sum(entry.bot_answers for entry in entries)
        notes = {
            "No file from this table.": not (files_from[tables[0]] or has_sheet),
            "Played on paper.": is_on_paper,
            "The table's score sheet does not say whether they were there.": has_sheet and not attendance,
            f"{files_from[tables[0]]} games came from this table.": files_from[tables[0]] > 1,
            f"Marked as here at tables {' and '.join(map(str, tables))}.": len(tables) > 1,
            "Played alone.": any(game.sheet.alone and game.match.is_over for game in games),
            "Began a game alone.": any(game.sheet.alone and not game.match.is_over for game in games),
            f"A bot made {by_bot} of their decisions.": by_bot,
            "Attendance was corrected.": corrected.get(alias, attendance) != attendance,
            "Rehearsal.": tables[0] in rehearsed,
        }
        lines.append(
            {
                "name": seat.name,
                "table": str(tables[0]),
                "alias": alias,
                "attendance": corrected.get(alias, attendance),
                "predicted": predicted,
                "answer": "\n".join(dict.fromkeys(entry.answer for entry in entries if entry.answer)),
                "note": " ".join(note for note, applies in notes.items() if applies),
                SCORE: "",
                "id": seat.id,
                "email": seat.email,
            }
        )
    return lines


def _at_paper_tables(
    seats: Sequence[Seat], on_paper: Sequence[ScoreSheet], with_files: Container[int]
) -> dict[str, int]:
    """Each student's table, by alias. A sheet with a seat for everybody at its table needs no aliases."""
    found: dict[str, int] = {}
    for sheet in on_paper:
        listed = [seat.alias for seat in seats if seat.table == sheet.table]
        is_everybody = (
            len(sheet.players) == len(listed)
            and sheet.table not in with_files
            and set(sheet.aliases) <= set(listed)
        )
        found |= dict.fromkeys(listed if is_everybody else sheet.aliases, sheet.table)
    return found


def lines_csv(lines: Sequence[Line]) -> str:
    columns = dict.fromkeys(column for line in lines for column in line)
    shown = [column for column in columns if column not in IDS or any(line.get(column) for line in lines)]
    return spreadsheet([shown, *([line.get(column, "") for column in shown] for line in lines)])


class Gradebook:
    """A gradebook's file holds the scores, so she can type them at the desk or in Excel.

    A scored row that matches no student moves to a file beside it, and comes back if its student does.
    """

    def __init__(
        self,
        path: Path,
        seats: Sequence[Seat],
        periods: Iterable[Period],
        corrected: Mapping[str, str],
        on_paper: Sequence[ScoreSheet] = (),
    ) -> None:
        periods = list(periods)
        self.path, self.set_aside = path, path.with_stem(f"{path.stem}-set-aside")
        self.lines = {line["alias"]: line for line in student_lines(seats, periods, corrected, on_paper)}
        self._seats = seats
        here = [(period.sheet.table, list(period.sheet.here)) for period in periods]
        self.notices = [
            f"{alias} was at table {table}, but nobody on the seating chart has that alias."
            for table, aliases in [*here, *((sheet.table, sheet.aliases) for sheet in on_paper)]
            for alias in aliases
            if alias not in self.lines
        ]
        self._unmatched = self._take(_read(self.set_aside))
        self.take_scores(path)

    def take_scores(self, path: Path) -> None:
        """From this gradebook or a copy of it, with any columns that she has added."""
        rows = [row for row in _read(path) if row["alias"] or _typed(row)]
        seated = {seat.alias: seat for seat in self._seats}
        ours = sum(
            row["name"] == seat.name or row.get("table") in (str(seat.table), self.lines[seat.alias]["table"])
            for row in rows
            if (seat := seated.get(row["alias"]))
        )
        if 2 * ours < min(sum(bool(row["alias"]) for row in rows), len(seated)) and any(map(_typed, rows)):
            raise BadFile(f"{path.name} holds the scores of another class or lesson. Choose another file.")
        for row in self._take(rows):
            self._unmatched += [row] * (row not in self._unmatched)
            self.notices.append(
                f"{row['name'] or row['alias'] or 'A row with no name'} ({', '.join(_typed(row).values())}) "
                f"matches no student on the seating chart. The row is kept in {self.set_aside.name}."
            )

    def _take(self, rows: Sequence[Line]) -> list[Line]:
        """Returns the scored rows that match nobody. Excel may spoil a name's letters, but no alias's."""
        named = {seat.name: seat.alias for seat in self._seats}
        namesakes = Counter(seat.name for seat in self._seats)
        unmatched, taken = [], set()
        for row in filter(_typed, rows):
            by_name = named.get(row["name"]) if namesakes[row["name"]] == 1 else None
            alias = row["alias"] or by_name
            if alias in self.lines and by_name in (None, alias) and alias not in taken:
                self.lines[alias] |= _typed(row)
                taken.add(alias)
            else:
                unmatched.append(row)
        return unmatched

    def write(self) -> None:
        if self._unmatched:
            write_whole(self.set_aside, lines_csv(self._unmatched))
        write_whole(self.path, lines_csv(list(self.lines.values())))
        if not self._unmatched:
            self.set_aside.unlink(missing_ok=True)


def _read(path: Path) -> list[Line]:
    has_rows = path.is_file() and path.stat().st_size
    return read_spreadsheet(path, "gradebook", ("name", "alias", SCORE)) if has_rows else []


def _typed(row: Line) -> Line:
    """The cells that are the teacher's own."""
    return {
        key: cell for key, cell in row.items() if cell and key and (key == SCORE or key not in COLUMNS + IDS)
    }
