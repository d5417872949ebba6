"""One student, one record: at the desk and on the command line. Every name here is made up."""

import csv
import io
import json
import os
import re
import shlex
import zipfile
from html import unescape
from pathlib import Path

import pytest
from filelock import FileLock

from boardlab.classroom import run_a_class
from boardlab.classroom.desk.class_folder import (
    CLASS_REPORT,
    GRADEBOOK,
    HANDED_IN,
    LIVE,
    SEATING,
    SEATING_CHART,
)
from boardlab.classroom.desk.day import Day
from boardlab.classroom.live import jobs
from boardlab.classroom.reports.report import Report
from boardlab.cli import main
from tests.classroom.days import NAMES, at_table, html_of, push, readable, rows_of, shown
from tests.classroom.test_roster import as_xlsx
from tests.live.rooms import Room

pytestmark = pytest.mark.slow

CLASS = ["Zoe Adler", "Ana García López", "Sean Web", "Linh Nguyễn"]
PLAIN = "Name\n" + "\n".join(CLASS)
WITH_IDS = "Name,ID,Email\n" + "\n".join(f"{it},7700{at},s{at}@example.org" for at, it in enumerate(CLASS))
SCORE = "rubric score"


@pytest.fixture(autouse=True)
def quick_reports(monkeypatch, tmp_path):
    monkeypatch.setattr(Report, "run", lambda source, given, *_: Report(source, dict(given), []))
    monkeypatch.setattr("boardlab.classroom.reports.report.get_plotlyjs", str)
    monkeypatch.chdir(tmp_path)


def form(desk):
    """The fields as a browser would send them."""
    page, fields = html_of(desk), {}
    for written in re.findall(r"<input [^>]*>", page):
        found = {key: unescape(text) for key, text in re.findall(r'(\w+)="([^"]*)"', written)}
        if "name" in found and (found["type"] != "checkbox" or " checked" in written):
            fields[found["name"]] = found.get("value", "on")
    for name, options in re.findall(r'<select name="([^"]*)"(.*?)</select>', page):
        fields[name] = (re.findall(r'value="([^"]*)" selected', options) or [""])[0]
    return fields


def press(desk, action, value="", files=None, **changed):
    """A field that is changed to None is unticked."""
    fields = {name: text for name, text in (form(desk) | changed).items() if text is not None}
    return push(desk, action, value, files, **fields)


def prepared(text=PLAIN, **chosen):
    desk = run_a_class("classes").controller
    press(desk, "roster", "", {"Period 3.csv": text.encode()})
    press(desk, "prepare", **chosen)
    assert desk.day, desk.notices
    return desk


def after_class(text=PLAIN):
    desk = prepared(text)
    press(desk, "hand_in", "", {"first.json": at_table(desk.day, 1, {"Sean Web": "Luck", "Zoe Adler": ""})})
    press(desk, "report")
    return desk


def alias(desk, name):
    return next(seat.alias for seat in desk.day.seats if seat.name == name)


def grades(folder, *columns):
    return {row["name"]: tuple(row[it] for it in columns) for row in rows_of(Path(folder) / GRADEBOOK)}


def give_scores(desk, scores):
    press(desk, "show", "scores")
    press(desk, "typed", **{f"score {alias(desk, name)}": score for name, score in scores.items()})
    press(desk, "show", "period")


@pytest.fixture
def run(capsys):
    def run(command):
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(command))
        return ended.value.code, "".join(capsys.readouterr())

    return run


def test_she_points_at_the_sheet_and_columns_unticks_corrects_and_adds():
    rows = [["Vega", "Pat"], *(name.split(" ", 1)[::-1] for name in CLASS)]
    desk = run_a_class("classes").controller
    press(desk, "roster", "", {"Period 3.xlsx": as_xlsx([["Hal Moss"], ["Al Ash"]], rows)})
    assert "several sheets" in shown(desk)
    press(desk, "sheet", sheet="Period 2")
    assert "2 columns that could be names" in shown(desk) and "A: García López B: Ana" in shown(desk)
    press(desk, "columns", first="1", last="0")
    assert form(desk)["name 1"] == "Zoe Adler" and not Path("classes").exists()
    press(desk, "prepare", added="Hall, Tom", **{"ticked 0": None, "name 3": "Sean Webb"})
    names = [name.replace("Web", "Webb") for name in CLASS]
    assert [person.name for person in desk.day.people] == [*names, "Tom Hall"]


def test_names_can_be_pasted_and_a_row_that_was_passed_over_can_be_ticked():
    desk = run_a_class("classes").controller
    press(desk, "paste", pasted="Name\tID\nAl Ash\t1\n\t2")
    assert "has no name" in shown(desk)
    press(desk, "prepare", class_name="P3", **{"ticked 1": "on"})
    assert "Line 3 needs a name" in desk.notices[0]
    press(desk, "prepare", **{"name 1": "Bo Lee"})
    assert [person[:2] for person in desk.day.people] == [("Al Ash", "1"), ("Bo Lee", "2")]


def test_a_name_outlasts_the_invisible_characters_of_its_script_or_of_a_spreadsheet():
    persian = "علی\u200cرضا کریمی"
    desk = prepared(f"{PLAIN}\n{persian}")
    path = desk.day.folder / SEATING
    path.write_bytes(path.read_bytes().replace(b"Sean Web", "Sean\xa0Web".encode()))
    assert [person.name for person in Day.reopen(desk.day.folder).people] == [*CLASS, persian]


def test_each_list_brings_its_own_classs_name():
    desk = prepared(class_name="Civics A")
    press(desk, "open")
    press(desk, "roster", "", {"2026-09-03T1412_Grades-Econ_B.csv": b"Name\nAl Ash"})
    assert form(desk)["class_name"] == "Econ B"
    press(desk, "prepare", class_name="Civics A", lesson="2")
    assert "a class of other students" in desk.notices[0]
    press(desk, "roster", "", {"roster (2).csv": PLAIN.encode()})
    assert form(desk)["class_name"] == "Civics A"


def test_order_and_ids_are_in_the_gradebook_and_in_nothing_that_students_see():
    desk = after_class(WITH_IDS)
    assert list(grades(desk.day.folder, "id").items()) == [
        (it, (f"7700{at}",)) for at, it in enumerate(CLASS)
    ]
    holders = {it.name for it in Path().rglob("*.*") if it.is_file() and b"@example.org" in it.read_bytes()}
    assert holders == {"seating.csv", "gradebook.csv"}
    assert "7700" not in readable((desk.day.folder / SEATING_CHART).read_text(encoding="utf-8"))
    archive = zipfile.ZipFile(io.BytesIO(press(desk, "download", "for-students").content))
    assert not any(b"7700" in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("text", [PLAIN, WITH_IDS])
def test_a_corrected_name_keeps_its_alias_answer_and_score(text):
    desk = after_class(text)
    give_scores(desk, {"Sean Web": "5"})
    his = alias(desk, "Sean Web")
    press(desk, "change_list")
    press(desk, "prepare", **{"name 2": "Sean Webb"})
    if text is PLAIN:
        press(desk, "same")
        assert desk.notices == ["Say who Sean Webb is."]
        press(desk, "same", **{"same 0": his})
    assert "Sean Web is now Sean Webb" in shown(desk)
    press(desk, "download", GRADEBOOK)
    record = grades(desk.day.folder, "alias", "attendance", "answer", SCORE)["Sean Webb"]
    assert record == (his, "present", "Luck", "5")


def test_a_student_who_left_is_named_hands_on_nothing_and_can_come_back():
    desk = after_class()
    give_scores(desk, {"Sean Web": "5", "Zoe Adler": "4"})
    for changed, said in (
        ({"ticked 2": None}, "Left: Sean Web."),
        ({"added": "Tom Hall"}, "Joined: Tom Hall."),
    ):
        press(desk, "change_list")
        press(desk, "prepare", **changed)
        assert said in shown(desk)
    press(desk, "report")
    assert "Sean Web (5) matches no student" in shown(desk)
    rows = grades(desk.day.folder, "answer", SCORE)
    assert (rows["Zoe Adler"], rows["Tom Hall"], "Sean Web" in rows) == (("", "4"), ("", ""), False)
    press(desk, "change_list")
    press(desk, "prepare", added="Sean Web")
    press(desk, "report")
    assert grades(desk.day.folder, "answer", SCORE)["Sean Web"] == ("Luck", "5")


def test_a_gradebook_that_excel_saved_again_keeps_every_score_and_names_the_rest():
    desk = after_class()
    path, text = desk.day.folder / GRADEBOOK, io.StringIO()
    rows = [row | {SCORE: str(at), "comment": "Good; first"} for at, row in enumerate(rows_of(path))]
    csv.writer(text, delimiter=";").writerows(
        [rows[0], *(row.values() for row in rows[::-1]), ["Sum", *[""] * 6, 6]]
    )
    path.write_text(text.getvalue(), encoding="cp1252", errors="replace")
    press(desk, "report")
    assert "Sum (6) matches no student" in shown(desk)
    assert grades(desk.day.folder, SCORE, "comment") == {
        it: (str(at), "Good; first") for at, it in enumerate(CLASS)
    }
    assert [row["name"] for row in rows_of(path.with_name("gradebook-set-aside.csv"))] == ["Sum"]


def test_scores_come_from_a_downloaded_copy_but_not_from_another_lessons():
    first = after_class()
    copy = press(first, "download", GRADEBOOK).content.replace(b",\r\n", b",3\r\n")
    press(first, "take_scores", "", {"copy.csv": copy})
    assert set(grades(first.day.folder, SCORE).values()) == {("3",)}
    second = prepared(lesson="2")
    press(second, "take_scores", "", {"copy.csv": copy})
    assert "another class or lesson" in second.notices[0]


def test_a_score_typed_at_the_desk_spares_one_typed_in_excel_and_no_typed_answer_confuses_them():
    desk = prepared()
    press(desk, "hand_in", "", {"a.json": at_table(desk.day, 1, {"Zoe Adler": "I went; first; last | name"})})
    give_scores(desk, {"Zoe Adler": "1"})
    press(desk, "show", "scores")
    path, stale = desk.day.folder / GRADEBOOK, form(desk)
    path.write_bytes(path.read_bytes().replace(b",1\r\n", b",6\r\n"))
    push(desk, "typed", **stale | {f"score {alias(desk, 'Sean Web')}": "2"})
    assert [score for (score,) in grades(desk.day.folder, SCORE).values()] == ["6", "", "2", ""]


def test_of_two_games_both_count_until_she_chooses_and_a_removed_file_can_come_back():
    desk = after_class()
    second = at_table(desk.day, 1, {"Linh Nguyễn": "Choices"}, "2026-09-03 11:00")
    press(desk, "hand_in", "", {"second.json": second, "second (1).json": second})

    def here():
        return {
            name: answer
            for name, (came, answer) in grades(desk.day.folder, "attendance", "answer").items()
            if came == "present"
        }

    assert here() == {"Zoe Adler": "", "Sean Web": "Luck", "Linh Nguyễn": "Choices"}
    assert all(words in shown(desk) for words in ("Table 1 has 2 games", "Sean Web", "“Luck”", "“Choices”"))
    press(desk, "choose", "first.json")
    assert here() == {"Zoe Adler": "", "Sean Web": "Luck"}
    press(desk, "put_back", "second.json")
    press(desk, "remove", "first.json")
    assert here() == {"Linh Nguyễn": "Choices"}


def test_she_chooses_a_language_that_the_class_keeps_and_gets_pages_in_each():
    desk = prepared(class_language="es")
    assert b'lang="es"' in press(desk, "download", "for-students/handout.html").content
    assert b"This week our class" in press(desk, "in_language", "note-for-families en").content
    assert b'lang="es"' in press(desk, "print_lesson", "0").content
    press(desk, "open", "")
    assert b'lang="es"' in press(desk, "print", paper_language="es").content
    press(desk, "next_lesson", "period3")
    press(desk, "prepare")
    assert (desk.day.source.plan.number, Day.reopen(desk.day.folder).language) == (2, "es")
    press(desk, "class_language", "en")
    assert Day.reopen(desk.day.folder).language == "en"
    assert not any("'es'" in path.read_text(encoding="utf-8") for path in desk.day.folder.rglob("*.ipynb"))


def test_the_rubric_is_beside_the_answers():
    desk = after_class()
    press(desk, "show", "scores")
    assert "Weighs both luck and choices" in shown(desk)
    assert "misconceptions" not in shown(desk)


def score_sheet(*players, **changed):
    sheet = {"format": 1, "class_name": "", "lesson": 1, "table": 1, "saved_at": "2026-09-03", "form": {}}
    return json.dumps({"score_sheet": sheet | {"players": players} | changed}).encode()


def test_a_paper_tables_students_are_present_as_far_as_its_latest_sheet_says_who_they_are():
    desk = prepared()

    def hand_in(*players, **changed):
        press(desk, "hand_in", "", {"paper.json": score_sheet(*players, **changed)})
        return {line["name"]: line["attendance"] for line in desk.records.gradebook().lines.values()}

    unknown = dict.fromkeys(CLASS, "")
    for wrong in ({"lesson": 2}, {"class_name": "Period 4"}, {"format": 2}, {"table": "one"}):
        assert hand_in("", "", "", "", **wrong) == unknown
    assert all(why in shown(desk) for why in ("from lesson 2", "of the class", "newer format", "is damaged"))
    assert hand_in(alias(desk, "Sean Web"), "Nobody", "") == unknown | {"Sean Web": "present"}
    assert "Nobody was at table 1" in desk.records.gradebook().notices[0]
    assert hand_in("", "", "", "", saved_at="2026-09-04") == dict.fromkeys(CLASS, "present")
    assert "Tables handed in: 1 of 1" in shown(desk)
    press(desk, "report")
    assert set(grades(desk.day.folder, "attendance", "note").values()) == {("present", "Played on paper.")}
    assert b"present" in press(desk, "term", "period3").content


def test_attendance_that_she_corrects_outlasts_the_next_report():
    desk = after_class()
    press(desk, "show", "scores")
    press(desk, "typed", **{f"attendance {alias(desk, 'Linh Nguyễn')}": "late"})
    press(desk, "report")
    assert grades(desk.day.folder, "attendance", "note")["Linh Nguyễn"] == (
        "late",
        "Attendance was corrected.",
    )


def test_after_a_late_file_no_stale_report_or_gradebook_is_offered():
    desk = after_class()
    assert "Download class-report.html" in shown(desk)
    for path in desk.day.folder.rglob("*"):  # A clock may tick too seldom to tell these steps apart.
        os.utime(path, (0, 1000 + (path.name == Path(CLASS_REPORT).name)))
    late = at_table(desk.day, 1, {"Linh Nguyễn": "Late work"})
    (desk.day.folder / HANDED_IN / "late.json").write_bytes(late)
    assert b"Late work" in press(desk, "download", GRADEBOOK).content
    assert "Download class-report.html" not in shown(desk) and "Make it again" in shown(desk)


def test_typed_ballots_are_kept_in_the_periods_folder(run):
    desk = prepared(lesson="9")
    press(desk, "typed", ballots="3 ABCD; 2 BCDA")
    later = run_a_class("classes").controller
    press(later, "open", "period-3-lesson-9")
    assert form(later)["ballots"] == "3 ABCD; 2 BCDA"
    teacher = "classes/period-3-lesson-9/teacher-only"
    run(f"report 9 --saves {teacher}/handed-in --seating {teacher}/seating.csv -o r.html")
    assert "ballots = 3 ABCD; 2 BCDA" in Path("r.html").read_text(encoding="utf-8")


def test_a_term_needs_one_upload_has_one_gradebook_and_is_deleted_with_one_press():
    desk = after_class()
    give_scores(desk, {"Sean Web": "5", "Zoe Adler": "4"})
    his, other = alias(desk, "Sean Web"), prepared("Name\nAl Ash", class_name="Period 4").day
    press(desk, "open")
    press(desk, "next_lesson", "period3")
    press(desk, "prepare", **{"name 2": "Jack Hill", "ticked 0": None})
    press(desk, "same", **{"same 0": his})
    give_scores(desk, {"Jack Hill": "6"})
    (desk.day.folder / LIVE).write_text("Luck", encoding="utf-8")
    press(desk, "open")
    rows = csv.DictReader(io.StringIO(press(desk, "term", "period3").content.decode("utf-8-sig")))
    assert [(row["name"], row[f"lesson 1 {SCORE}"], row[f"lesson 2 {SCORE}"]) for row in rows] == [
        ("Ana García López", "", ""),
        ("Jack Hill", "5", "6"),
        ("Linh Nguyễn", "", ""),
        ("Zoe Adler", "4", ""),
    ]
    with FileLock(f"classes/period-3-lesson-2/{LIVE}.lock"):
        press(desk, "forget", "period3")
    assert "Stop the live class" in desk.notices[0] and Path("classes/period-3-lesson-1", GRADEBOOK).exists()
    press(desk, "forget", "period3")
    left = [path for path in Path().glob("classes/period-3*/**/*") if path.is_file()]
    assert {path.parent.name for path in left} == {"for-students", "go-further", "in-each-language"}
    assert not any(re.search(b"Adler|Hill", path.read_bytes()) for path in left)
    assert Day.reopen(other.folder) == other and "Period 3" not in shown(desk)


def test_a_terms_next_lesson_is_played_live_with_no_id_on_a_device():
    desk = prepared(WITH_IDS)
    press(desk, "next_lesson", "period3")
    press(desk, "prepare")
    room, his = Room(desk.day.folder), alias(desk, "Sean Web")
    seen = html_of(room.screen("phone"))
    assert not room.student("phone", "join", his)
    room.teacher("go_to", "predict")
    room.student("phone", "predict", 1)
    room.teacher("go_to", "play")
    seen += html_of(room.screen("phone")) + (desk.day.folder / LIVE).read_text(encoding="utf-8")
    assert his in seen and not re.search("Sean|77002|@example", seen)
    press(desk, "open")
    rows = csv.DictReader(io.StringIO(press(desk, "term", "period3").content.decode("utf-8-sig")))
    assert [row["id"] for row in rows if row["lesson 2 attendance"] == "present"] == ["77002"]


def written_live(room, answers):
    """Each device's student plays until the bell, and types an answer."""
    room.teacher("bell")
    room.teacher("go_to", "write")
    for device, text in answers.items():
        assert not room.student(device, "typed", **{f"answer {room.alias(device)}": text})
    room.teacher("go_to", "done")


def test_a_live_class_with_no_list_is_named_scored_and_exported_at_the_desk():
    room = Room(Path("classes/monday"), lesson="1").start("zoe", "sean")
    written_live(room, {"sean": "Luck"})
    jobs.report(room.live)
    desk = run_a_class("classes").controller
    press(desk, "open", "monday")
    give_scores(desk, {room.alias("sean"): "5"})
    press(desk, "change_list")
    names = {room.alias("zoe"): "Zoe Adler", room.alias("sean"): "Sean Web"}
    press(desk, "prepare", **{field: names[text] for field, text in form(desk).items() if text in names})
    jobs.report(room.live)
    assert grades("classes/monday", "attendance", "answer", SCORE) == {
        "Zoe Adler": ("present", "", ""),
        "Sean Web": ("present", "Luck", "5"),
    }
    assert b"Sean Web,5" in press(desk, "export", "", {"mine.csv": PLAIN.encode()}).content


def test_a_live_class_marks_an_absent_student_absent_and_its_gradebook_is_never_stale():
    desk = prepared("Name\n" + "\n".join(NAMES[:7]))
    room = Room(desk.day.folder)
    room.teacher("size", chosen=7)
    first, *_, moved = desk.day.seats
    room.student("phone", "join", first.alias)
    room.teacher("go_to", "play")
    jobs.report(room.live)
    assert (moved.table, *grades(desk.day.folder, "table", "attendance")[moved.name]) == (2, "1", "absent")
    written_live(room, {"phone": "Late work"})
    room.teacher("download", GRADEBOOK)
    assert grades(desk.day.folder, "answer")[first.name] == ("Late work",)


def test_the_desk_and_a_live_class_have_the_same_ballots():
    desk = prepared(lesson="9")
    press(desk, "typed", ballots="3 ABCD")
    room, left_open = Room(desk.day.folder), form(desk)
    room.student("phone", "join", alias(desk, "Sean Web"))
    room.teacher("go_to", "play")
    room.teacher("go_to", "discuss")
    assert form(room.console)["ballots"] == "3 ABCD"
    push(room.console, "report", ballots="4 BCDA")
    jobs.report(room.live)
    push(desk, "download", GRADEBOOK, **left_open)
    assert form(desk)["ballots"] == "4 BCDA"


def test_the_command_line_names_each_row_that_it_passes_over_and_takes_her_corrections(run):
    rows = [["Civics"], ["Vega", "Pat"], ["Adler", "Zoe"], ["Web", "Sean"], ["Class", "Average"]]
    Path("p3.xlsx").write_bytes(as_xlsx([["Hal Moss"], ["Al Ash"]], rows))
    command = "class p3.xlsx --lesson 1 -o one --no-report"
    for option, asked in (("--sheet 'Period 2'", "--sheet"), ("--columns B,1", "--columns B,A")):
        status, printed = run(command)
        assert status == 2 and asked in printed and not Path("one").exists()
        command += f" {option}"
    status, printed = run(f"{command} --skip 2 --add 'Tom Hall'")
    assert re.findall(r"Passed over line (\d)", printed) == ["1", "2", "5"]
    assert "line 5, 'Class, Average': it does not look like a name." in printed
    assert [person.name for person in Day.reopen(Path("one")).people] == ["Zoe Adler", "Sean Web", "Tom Hall"]


def test_a_term_on_the_command_line(run):
    Path("p3.csv").write_text(PLAIN, encoding="utf-8")
    run("class p3.csv --lesson 1 -o one --no-report")
    for name in ("Sean Web", "Zoe Adler"):
        game = at_table(Day.reopen(Path("one")), 1, {name: "Luck"})
        Path("one", HANDED_IN, f"{name}.json").write_bytes(game)
    Path("fixed.csv").write_text(PLAIN.replace("Web", "Webb"), encoding="utf-8")
    status, printed = run("class fixed.csv --lesson 1 -o one --no-report")
    assert status == 2 and "Is Sean Webb the same student as Sean Web?" in printed
    answer = re.search("for yes, (.*), or for no", printed)[1]
    assert "Sean Web is now Sean Webb" in run(f"class fixed.csv --lesson 1 -o one --no-report {answer}")[1]
    run("gradebook one --choose 'Sean Web.json' --score 'sean webb' 5 --attendance 'Linh Nguyễn' late")
    assert list(grades("one", "attendance", SCORE).values()) == [
        ("absent", ""),
        ("absent", ""),
        ("present", "5"),
        ("late", ""),
    ]
    assert "Did you mean 'late'" in run("gradebook one --attendance 'Zoe Adler' lte")[1]
    run("class one --lesson 2 -o two --no-report")
    run("gradebook two --score 'Sean Webb' 6")
    run("gradebook one two -o term.csv")
    assert [rows_of(Path("term.csv"))[2][f"lesson {number} {SCORE}"] for number in (1, 2)] == ["5", "6"]
    assert "would overwrite" in run("gradebook one --export fixed.csv -o fixed.csv")[1]
    run("gradebook one two --export fixed.csv -o scored.csv")
    assert list(rows_of(Path("scored.csv"))[2].values()) == ["Sean Webb", "5", "6"]
    assert "nothing was deleted" in run("forget one . --yes")[1] and Path("one", GRADEBOOK).exists()
    assert run("forget one two --yes")[0] == 0 and not list(Path().glob("*/teacher-only"))
