"""One very short lesson, run once, and read in every way that a report is."""

import hashlib
import html
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

import boardlab as bl
from boardlab.classroom import Lesson
from boardlab.classroom.lessons.plan import checked_plan
from boardlab.classroom.lessons.source import Cell, read_source
from boardlab.classroom.reports import figures
from boardlab.classroom.reports.report import Report
from boardlab.classroom.tables.codes import LETTERS, result_code, write_code
from tests.classroom.days import (
    TAXED_PLAN,
    boardlab,
    lesson_file,
    played_by_bots,
    played_by_students,
    readable,
)

pytestmark = pytest.mark.slow
HOSTILE = "</script><script>window.ran = 1</script> $1 and $2 {seed} ![x](http://example.invalid/x.png)"
CELLS = [
    Cell("markdown", r"Rent is \$4 or \$5."),
    "secret_code = 1\nlesson.say(words)",
    "import os, sys\nprint(os.environ['BOARDLAB_REPORT'], sys.prefix, set(os.listdir()) - {'.ipython'})",
    "print('A warning at', id(os), file=sys.stderr)\nlesson.play()",
    "lesson.tabulate(['Typed', 'Sum'], [[words, '$1 | *2*']])",
    Cell("code", "import boardlab as bl\nbl.charts.bars({'For the teacher': 1})", ("teacher",)),
    "runs = lesson.simulate()\nlesson.band(runs)",
    "lesson.endings(runs)",
    "lesson.predictions('Yes')",
    "import boardlab as bl\nbl.charts.bars({words: 1})",
    "import ipywidgets\nipywidgets.interactive(lambda size: display(bl.charts.bars({'a': size})), size=3)",
    Cell("code", "lesson.claim(False, 'Pigs fly.')\nlesson.say('The answer is 42.')", ("teacher",)),
    Cell("markdown", "An exercise", ("notebook",)),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Période {3}")
    period = played_by_bots(class_name="<i>3</i>")
    for student in period.sheet.students.values():
        student.prediction, student.answer = 1, "<script>window.ran = 2</script>"
    period.save(folder / "saves/table.json")
    (folder / "saves/Ana's.json").write_text("{", encoding="utf-8")
    lesson_file(folder / "own.ipynb", *CELLS)
    standard = bl.catalog()["bootstraps"].edition_file.read_text(encoding="utf-8")
    (folder / "our town.toml").write_text(standard.replace("rent = 5", "rent = 6"), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def report(folder):
    files = {"saves": str(folder / "saves"), "edition": str(folder / "our town.toml")}
    return Report.run(read_source(folder / "own.ipynb"), {"words": HOSTILE, "share": 0.25, **files})


@pytest.fixture(scope="module")
def projected(report, folder, chromium):
    (folder / "projected.html").write_text(report.html("students"), encoding="utf-8")
    with chromium.page() as page:
        page.goto((folder / "projected.html").as_uri())
        yield page


@pytest.fixture(scope="module")
def for_any_class(tmp_path_factory):
    """As on the site: made before the games, for no class. Its game stops at the bell."""
    path = tmp_path_factory.mktemp("site") / "report.html"
    cells = ["runs = lesson.simulate()\nlesson.endings(runs)", "lesson.band(runs)"]
    source = read_source(lesson_file(path.with_name("own.ipynb"), *cells, plan=TAXED_PLAN))
    report = Report.run(source, {})
    path.write_text(report.html("students"), encoding="utf-8")
    return path, report


def code_of(table, predictions, seats, class_name="<i>3</i>", bell=0, lesson=11):
    return write_code(lesson, table, predictions, seats, class_name, bell)


def enter(page, code):
    page.fill("#code", code)
    page.press("#code", "Enter")
    return page.inner_text("#code-message")


def captions(page):
    """With the full figures, which are folded away under each."""
    return " ".join(page.locator("figcaption, figure details p").all_text_contents())


def test_with_no_saves_a_report_says_that_bots_played(for_any_class):
    assert "bots played the tables" in readable(for_any_class[1].html())


def test_a_report_says_where_it_leaves_out_a_widget(report):
    assert readable(report.html("students")).count("neither it nor any chart inside it is shown") == 1


def test_a_report_hides_code_keeps_text_as_text_and_says_how_it_was_made(report):
    text = readable(report.html())
    assert "Rent is $4 or $5." in text
    assert "</script><script>window.ran = 1</script> $1 and $2 {seed}" in text
    assert f"Typed Sum {HOSTILE} $1 | *2*" in text
    assert "seed = 1, games = 20" in text
    assert "secret_code" not in report.html()
    assert "An exercise" not in text


def test_a_lesson_runs_in_an_empty_folder_with_this_python(report):
    assert f"1 {sys.prefix} set()" in readable(report.html())


def test_answers_opinions_and_files_names_are_for_the_teacher_alone(report):
    for private in ("The answer is 42", "Pigs fly", "window.ran = 2", "Ana&#39;s.json"):
        assert private in report.html("teacher")
        assert private not in report.html("students")
    assert "-p words WORDS" in report.html("students")


def test_a_report_gives_each_files_fingerprint_and_no_saves_name(report, folder):
    for audience in ("teacher", "students"):
        text = readable(report.html(audience))
        files = {"own.ipynb": "own.ipynb", "our town.toml": "our town.toml", "Table 1": "saves/table.json"}
        for label, name in files.items():
            assert f"{label} {hashlib.sha256((folder / name).read_bytes()).hexdigest()[:12]}" in text
        assert f"pandas {pd.__version__}" in text
    assert "table.json" not in text and folder.name not in text


def test_the_teacher_is_told_of_a_game_played_with_another_edition(report):
    assert "another edition" in report.notes["table.json"]


def test_the_students_version_is_the_same_whether_or_not_the_teachers_cells_ran(report):
    without = replace(report, cells=[ran for ran in report.cells if "teacher" not in ran.cell.tags])
    assert (without.html("students") == report.html("students")) is True  # A diff of 5 MB takes minutes.


def test_the_command_in_a_report_gives_the_same_bytes_from_anywhere(report, folder, tmp_path):
    stranger = tmp_path / "kernels/python3/kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text(json.dumps({"argv": ["another-python"], "language": "python"}), encoding="utf-8")
    elsewhere = os.environ | {"JUPYTER_PATH": str(tmp_path), "PYTHONHASHSEED": "5", "TZ": "Asia/Tokyo"}
    moved = shutil.copytree(folder, tmp_path / "A year ön")
    (moved / "saves").rename(moved / "FOLDER")
    command = html.unescape(re.search('<pre id="command">(.*?)</pre>', report.html())[1])
    # Without these signs, cmd.exe and PowerShell read the command as this shell does.
    assert not set(command) & set("$%`!\\\n") and "'" not in re.sub(r'"[^"]*"', "", command)
    assert '--edition "our town.toml"' in command
    command = command.replace("python start.py", f'"{sys.executable}" -m boardlab', 1)
    done = subprocess.run(command, shell=True, cwd=moved, env=elsewhere, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Ana's.json: Left out." in done.stdout
    assert (moved / "again.html").read_bytes() == report.html().encode()


def test_a_failed_cell_fails_the_command_and_leaves_the_earlier_report(tmp_path):
    earlier = tmp_path / "report.html"
    earlier.write_text("Last week's", encoding="utf-8")
    done = boardlab("report", lesson_file(tmp_path / "own.ipynb", "share / 0"), "-o", earlier)
    assert done.returncode == 2
    assert done.stderr.startswith(
        "Error: own.ipynb failed in the cell that begins `share / 0`. ZeroDivisionError"
    )
    assert done.stderr.count("\n") == 1
    assert earlier.read_text(encoding="utf-8") == "Last week's"


@pytest.mark.browser
def test_with_the_network_blocked_every_chart_is_drawn_and_described(projected):
    projected.wait_for_function("document.querySelectorAll('.chart .trace').length > 4")
    figures = projected.locator("figure").all()
    assert len(figures) == 4
    for figure in figures:
        assert figure.locator(".main-svg .trace path").count()
        assert figure.locator("figcaption").inner_text()
    assert (projected.outside, projected.errors, projected.evaluate("window.ran")) == ([], [], None)


@pytest.mark.browser
@pytest.mark.parametrize(
    ("seats", "read"),
    [
        ([(31, True), (0, False)], [[0, False], [31, True]]),
        ([(127, False)] * 8, [[127, False]] * 8),
        ([(61_400, True), (999, False)], [[1000, False], [61_500, True]]),
    ],
)
@pytest.mark.parametrize("bell", [0, 30, 31, 70])
def test_the_report_reads_what_a_table_writes(projected, seats, read, bell):
    code = code_of(12, [0, 10, 1], seats, bell=bell)
    found = projected.evaluate("readCode", f" {code.lower().replace('0', 'o').replace('-', ' ')} ")
    assert (found["table"], found["predictions"], found["seats"], found["bell"]) == (
        12,
        [0, 10, 1],
        read,
        bell,
    )


@pytest.mark.browser
def test_any_wrong_letter_swap_or_gap_is_refused(projected):
    letters = code_of(2, [1, 2, 2], [(3, False), (9, False), (12, False), (17, True)]).replace("-", "")
    slips = set()
    for at in range(len(letters)):
        before, after = letters[:at], letters[at + 1 :]
        slips |= {before + other + after for other in ["", *LETTERS]}
        slips.add(before + after[:1] + letters[at] + after[1:])
    codes = [f"{slip[0]}-{slip[1:]}" for slip in slips] + [code_of(2, [1, 2, 2], [(3, False)], lesson=1)]
    assert projected.evaluate("codes => codes.filter(readCode)", codes) == [f"2-{letters[1:]}"]


@pytest.mark.browser
def test_a_code_adds_its_table_once_and_outlasts_a_reload(projected):
    code = code_of(2, [2, 0, 0], [(40, True), (5, False)])
    assert "not a code" in enter(projected, code[:-1])
    assert "already in" in enter(projected, code_of(1, [3, 0, 0], [(1, False)]))
    assert "Yes: 0; No: 3" in captions(projected)
    assert [enter(projected, code) for _ in range(2)] == ["Table 2 is in.", "Table 2 has been replaced."]
    projected.reload()
    assert "Yes: 2; No: 3" in captions(projected)
    assert "of 5 players won" in captions(projected)
    assert 40 in projected.evaluate("charts[0].data.at(-1).y")
    assert 40 in projected.evaluate("charts[1].data[2].x")
    projected.click("#code-tables button")
    assert "Yes: 0; No: 3" in captions(projected)
    assert projected.errors == []


@pytest.mark.browser
def test_a_report_of_one_class_refuses_the_code_of_another(projected):
    said = enter(projected, code_of(2, [2, 0, 0], [(5, False)], "Period 4"))
    assert "another class. This report is for <i>3</i>" in said
    assert "Yes: 0; No: 3" in captions(projected)


@pytest.mark.browser
def test_a_report_for_no_class_takes_the_class_of_its_first_code(for_any_class, page):
    ours, typed_otherwise, theirs = (
        code_of(table, [1, 0, 0], [(5, False)], name)
        for table, name in {1: "Period 3", 2: "period-3", 3: "Period 4"}.items()
    )
    page.goto(f"{for_any_class[0].as_uri()}#{ours},{theirs}")
    assert enter(page, typed_otherwise) == "Table 2 is in."
    assert "another class than the codes that are in" in enter(page, theirs)
    assert "0 of 2 players won" in captions(page)
    for _ in range(2):
        page.click("#code-tables button")
    assert enter(page, theirs) == "Table 3 is in."


@pytest.mark.browser
@pytest.mark.parametrize(
    ("totals", "answer", "caption"),
    [
        ([0, 0, 0], 0, "No predictions are in yet."),
        ([0, 1, 0], 0, "0 of 1 student predicted what we found: “Yes”."),
        ([2, 2, 1], None, "2 predictions tie for the lead, each with 2 of 5 students."),
        ([2, 3, 1], None, "The top prediction, from 3 of 6 students, is “No”."),
    ],
)
def test_codes_and_files_give_predictions_the_same_caption(projected, totals, answer, caption):
    figure = figures.predictions(checked_plan(TAXED_PLAN), totals, answer)
    about = figure.layout.meta["codes"]
    assert projected.evaluate("(given) => predicted(...given)", [about, totals]) == caption
    assert bl.charts.caption(figure) == caption


@pytest.mark.browser
def test_codes_and_files_set_a_table_beside_the_same_bots_at_its_own_round(for_any_class, page, tmp_path):
    plan = checked_plan(TAXED_PLAN)
    page.goto(for_any_class[0].as_uri())
    for table, bell in {1: 2, 2: None}.items():
        period = played_by_students(plan, table, bell, students=table)
        period.save(tmp_path / f"{table}.json")
        enter(page, result_code(plan, period))
    lesson = Lesson(TAXED_PLAN, games=20, saves=tmp_path)
    from_files = lesson.endings(lesson.simulate())
    low, high = lesson.simulate(house_rules={"rounds": 2}).results.money.quantile([0.05, 0.95], "nearest")

    assert page.evaluate("charts[0].layout.yaxis2.ticktext") == ["Table 1, bell in round 2", "Table 2"]
    assert page.evaluate("charts[0].data[1].x") == [low, high, *from_files.data[1].x[2:]]
    assert page.evaluate("charts[0].data[0].y") == pytest.approx(from_files.data[0].y, abs=1e-5)
    assert bl.charts.summary(from_files) in captions(page)
    for chart in (from_files, lesson.band(lesson.simulate())):
        assert bl.charts.caption(chart) in page.locator("figcaption:visible").all_inner_texts()
    assert page.evaluate("charts[1].data.at(-1).x") == [2, 6, 6]
    assert page.errors == []


@pytest.mark.browser
def test_a_code_from_version_1_0_reads_and_is_not_compared_at_a_round_that_it_lacks(for_any_class, page):
    page.goto(for_any_class[0].as_uri())
    assert "names no class" in enter(page, "2-T644-Y43Q-Y")
    assert page.evaluate("typed.get(2).predictions") == [2, 1, 0]
    assert page.evaluate("charts[0].data.slice(1).map((trace) => trace.x)") == [
        [None] * 3,
        [130_000],
        [66_000, 120_000],
    ]
    assert page.evaluate("charts[0].layout.yaxis2.ticktext") == ["Table 2, round unknown"]
    assert page.evaluate("charts[1].data.at(-1).x") == []
    assert page.locator("figcaption:visible", has_text="does not say in which round").count() == 2


@pytest.mark.browser
def test_a_code_from_version_1_0_is_compared_where_every_game_has_its_full_length(projected):
    assert "Table 12 is in." in enter(projected, "12-T04J-HR9H")
    ends = projected.evaluate("charts[0].data.at(-1)")
    assert (ends["x"], ends["y"]) == ([2, 2, 2], [9, 10, 14])
    assert "does not say" not in captions(projected)
    projected.click("#code-tables button")


@pytest.mark.browser
def test_the_chart_of_endings_grows_with_the_tables_typed_in(projected):
    def row_height():
        return projected.evaluate(
            "charts[1]._fullLayout.yaxis2._length / charts[1].layout.yaxis2.tickvals.length"
        )

    for table in range(2, 15):
        projected.fill("#code", code_of(table, [0, 0, 0], [(5, False)]))
        projected.press("#code", "Enter")
    crowded = row_height()
    for _ in range(2, 15):
        projected.click("#code-tables button")
    assert crowded > 20


def test_a_lesson_with_output_widgets_never_stalls(tmp_path):
    shown = "with ipywidgets.Output():\n    for count in range(5):\n        display(count)"
    lesson = lesson_file(tmp_path / "own.ipynb", "import ipywidgets", *[shown] * 20, "lesson.say('The end.')")
    boardlab("report", lesson, "-o", tmp_path / "report.html", timeout=120)
    assert "The end." in readable((tmp_path / "report.html").read_text(encoding="utf-8"))
