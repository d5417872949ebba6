"""From a class list of 31 made-up students to their gradebook, with one table played in Chromium."""

import io
import re
import shutil
import zipfile
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import boardlab as bl
from boardlab.classroom import table
from boardlab.classroom.desk.class_folder import HANDED_IN
from boardlab.classroom.desk.day import Day
from boardlab.classroom.lessons.source import find_lesson, notebook_text
from boardlab.classroom.tables.codes import result_code, write_code
from boardlab.classroom.tables.period import Period, slug
from tests.classroom.days import NAMES, attend, boardlab, play_out, push, readable, rows_of
from tests.classroom.driving import play_a_period, play_on, press, tap

pytestmark = [pytest.mark.slow, pytest.mark.browser]


def play_table_one(notebook, seats, handed_in):
    """Two are there from the start, one comes late, and two are away. Returns the result code."""
    notebook.run_all()
    for seat in seats[:2]:
        notebook.locator("label", has_text=seat["alias"]).click()
    press(notebook, "Next")
    press(notebook, "Fewer than 20")
    press(notebook, "Fewer than 20")
    press(notebook, "Lock the predictions")
    tap(notebook, ".boardlab-default")

    notebook.run_all()
    press(notebook, "Go on with the game of Period 5")
    press(notebook, "Somebody came late")
    press(notebook, f"{seats[2]['alias']} is here")
    press(notebook, "Ring the bell")
    press(notebook, "Yes")
    play_on(notebook)
    code = notebook.locator(".bp-result .bp-code").inner_text()

    press(notebook, "Hand in")
    notebook.locator(".boardlab summary").click()
    notebook.locator(".boardlab textarea").first.fill("=1+1 <script>")
    with notebook.page.expect_download() as download:
        press(notebook, "Download our file")
    download.value.save_as(handed_in / download.value.suggested_filename)
    return code


def play_without_a_browser(number, seats, alone=False):
    panel = table(1, "Period 5", number).controller
    if alone:
        push(panel, "alone", seats[0]["alias"])
    else:
        attend(panel, {seat["alias"]: seat["alias"] for seat in seats})
    for _ in seats:
        push(panel, "predict", 1)
    push(panel, "start")
    play_out(panel)
    return panel.file.path


def test_a_second_class_plays_another_lesson_beside_the_first_ones_open_notebook(lab, tmp_path):
    days = []
    for class_name, lesson in (("Period 3", 4), ("Period 4", 7)):
        day = Day.seated(find_lesson(lesson), class_name, NAMES, tmp_path / class_name)
        day.write(with_report=False)
        zipfile.ZipFile(io.BytesIO(day.zip_for_students())).extractall(lab.root / "laptop")
        days.append((day, f"laptop/{slug(class_name)}-lesson-{lesson}/table-1.ipynb"))
    with ExitStack() as still_open:
        for day, path in days:
            notebook, plan = still_open.enter_context(lab.open(path)), day.source.plan
            notebook.run_all()
            expect(notebook.locator(".bp-kicker")).to_contain_text(
                f"{day.class_name} · Table 1 · Lesson {plan.number}"
            )
            code, file = play_a_period(notebook, lab.page, plan, day.class_name, 1, day.folder / HANDED_IN)
            assert code == result_code(plan, Period.of(bl.load(file), file.name))
            notebook.save()
    for day, _ in days:
        number, report = day.source.plan.number, day.folder / "report.html"
        boardlab("report", number, "--saves", day.folder / HANDED_IN, "-p", "games", 10, "-o", report)
        assert f"1 finished game from {day.class_name}" in readable(report.read_text(encoding="utf-8"))


def test_a_teachers_whole_day(lab, page, tmp_path, monkeypatch):
    """In Period 5, table 1 is dealt the usual rules, so it appears in the chart of endings."""
    folder, lesson = lab.root / "whole day", tmp_path / "lesson.ipynb"
    teacher = folder / "teacher-only"
    handed_in, roster = teacher / "handed-in", tmp_path / "Period 5.csv"
    roster.write_text(
        "Last;First\n" + "\n".join(";".join(name.split()[::-1]) for name in NAMES), encoding="cp1252"
    )
    fewer_games = notebook_text(find_lesson(1).cells).replace("games = 600", "games = 50")
    lesson.write_text(fewer_games, encoding="utf-8")

    done = boardlab("class", roster, "--lesson", lesson, "-o", folder)
    assert "31 students at 7 tables of 4 or 5" in done.stdout, done.stderr
    seats = rows_of(teacher / "seating.csv")
    at = {number: [seat for seat in seats if seat["table"] == str(number)] for number in range(1, 8)}

    with lab.open("whole day/for-students/table-1.ipynb") as notebook:
        code = play_table_one(notebook, at[1], handed_in)

    page.goto((teacher / "to-project.html").as_uri())
    page.fill("#code", write_code(1, 1, [0, 0, 0, 0], [(5, False)], "Period 4", 0, about="0" * 18))
    page.click("#add")
    assert "This report is for Period 5" in page.inner_text("#code-message")
    page.fill("#code", code)
    page.click("#add")
    captions = " ".join(page.locator("figcaption, figure details p").all_text_contents())
    assert "Fewer than 20 times: 2; 20 to 49 times: 0" in captions
    assert re.search(r"In the class, \d of 3 players won", captions)
    typed_amounts = page.evaluate("[...typed.values()][0].seats.map(([amount]) => amount)")
    assert (page.outside, page.errors) == ([], [])

    monkeypatch.chdir(tmp_path)
    for number in range(2, 7):
        shutil.copy(play_without_a_browser(number, at[number]), handed_in / f"table{number}.json")
    shutil.copy(play_without_a_browser(1, at[1][3:4], alone=True), handed_in)
    shutil.copy(handed_in / "table2.json", handed_in / "table2 (1).json")
    (handed_in / "table7.json").write_text('{"format": 1, "boa', encoding="utf-8")

    files = [
        "--saves",
        handed_in,
        "--seating",
        teacher / "seating.csv",
        "--gradebook",
        tmp_path / "grades.csv",
    ]
    done = boardlab("report", lesson, *files, "-o", folder / "report.html")
    assert done.returncode == 0, done.stderr
    report = (folder / "report.html").read_text(encoding="utf-8")
    for expected in (
        "7 finished games",
        "table7.json",
        "table2 (1).json",
        "=1+1 <script>",
    ):
        assert expected in readable(report)
    assert sum(map(int, re.findall(r"start, \d+ of (\d+) seats retired", readable(report)))) == 26
    assert "Fewer than 20 times: 2; 20 to 49 times: 23" in readable(report)
    page.goto((folder / "report.html").as_uri())
    about = page.evaluate("[...charts].map((chart) => figureOf(chart).layout.meta.codes)")
    label, saved_seats, _ = next(it for it in about if it and it["kind"] == "endings")["rows"][0]
    assert (label, [amount for amount, _ in saved_seats]) == ("Table 1, bell in round 1", typed_amounts)

    grades = {row["name"]: row for row in rows_of(tmp_path / "grades.csv")}
    assert sorted(grades) == sorted(NAMES)
    first = [grades[seat["name"]] for seat in at[1]]
    assert [row["attendance"] for row in first] == ["present", "present", "late", "absent", "absent"]
    assert [row["predicted"] for row in first] == ["yes", "yes", "no", "yes", "no"]
    assert (first[0]["answer"], first[3]["note"]) == ("'=1+1 <script>", "Played alone.")

    for path in folder.rglob("*.*"):
        if path.is_file() and not path.name.startswith("seating"):
            assert not re.search("Okafor|Müller|Nguyen|Bartek", path.read_text(encoding="utf-8")), path
