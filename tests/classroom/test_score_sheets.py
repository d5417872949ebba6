"""From the numbers on a paper table's score sheet to its mark in the class's charts."""

import pytest
from playwright.sync_api import expect

from boardlab.classroom.desk.day import Day
from boardlab.classroom.desk.records import Records
from boardlab.classroom.lessons.plan import checked_plan
from boardlab.classroom.lessons.source import read_source
from boardlab.classroom.reports.report import Report
from boardlab.classroom.tables.codes import result_code
from boardlab.classroom.tables.dealing import deal
from tests.classroom.days import EXPERIMENT, NAMES, lesson_file, played_by_students
from tests.classroom.driving import download
from tests.spanish import english_in

pytestmark = [pytest.mark.slow, pytest.mark.browser]

plan = checked_plan(EXPERIMENT)
CONTROL, TREATED, _ = (treatment.name for treatment in plan.games[0].treatments)
CELLS = ("runs = lesson.simulate()\nlesson.endings(runs)", "lesson.band(runs)", "lesson.experiment()")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    report = Report.run(read_source(lesson_file(folder / "short.ipynb", *CELLS, plan=EXPERIMENT)), {})
    for audience in ("students", "slides"):
        (folder / f"{audience}.html").write_text(report.html(audience), encoding="utf-8")
    return folder


@pytest.fixture
def report(page, folder):
    page.goto((folder / "students.html").as_uri())
    yield page
    assert (page.errors, page.outside) == ([], [])


def type_sheet(page, table="4", round_="2", amounts=("21", "3"), won=(), rules=CONTROL, bell=False):
    if page.is_hidden("#sheet"):
        page.get_by_role("button", name="Score sheet").click()
    page.get_by_label("Table", exact=True).fill(table)
    page.select_option("#sheet-rules", label=rules)
    page.get_by_label("Round reached").fill(round_)
    page.get_by_label("Time ran out").set_checked(bell)
    for seat, amount in enumerate(amounts, 1):
        page.get_by_label(f"Seat {seat}", exact=True).fill(amount)
    for seat in won:
        page.get_by_label(f"Seat {seat} won").check()
    page.keyboard.press("Enter") if won else page.get_by_role("button", name="Add paper table").click()
    return page.inner_text("#code-message")


def test_typed_numbers_become_a_marked_table_in_each_chart_and_outlast_a_reload(report):
    assert type_sheet(report, amounts=(" 21 ", "3"), won=[1]) == "Table 4 is in. It played on paper."
    expect(report.locator("#sheet")).to_be_hidden()
    report.reload()
    endings, band, experiment = report.locator(".chart").all()
    expect(endings.get_by_text("Table 4, on paper")).to_be_visible()
    expect(endings.locator(".scatterlayer .point")).to_have_count(2)
    assert report.evaluate("charts[0].data.slice(2).map((dots) => dots.x)") == [[21], [3]]
    expect(band.get_by_text("At the end, played on paper")).to_be_visible()
    squares = report.evaluate("charts[1].data.at(-1)")
    assert (squares["x"], squares["y"], squares["marker"]["symbol"]) == ([2, 2], [21, 3], "square")
    expect(experiment.get_by_text(f"Table 4, on paper, {CONTROL}: no match: 12.0")).to_be_visible()
    report.get_by_role("button", name="Take table 4 out").click()
    expect(report.locator(".chart").get_by_text("on paper")).to_have_count(0)


def test_a_sheets_file_reaches_the_gradebook_and_the_classs_report_in_any_language(report, folder, tmp_path):
    day = Day.seated(read_source(folder / "short.ipynb"), "Period 3", NAMES[:6], tmp_path / "class")
    day.write(with_report=False)
    first, second, _ = (seat.alias for seat in day.tables[2])
    report.get_by_role("button", name="Score sheet").click()
    report.get_by_label("Alias in seat 1").fill(f"{first.lower()} and {second}")
    type_sheet(report, table="2")
    for link, row in zip(
        report.locator("a.data").all(), (",21,21,no,", ",,2,21,,", ",students,No help,,12"), strict=True
    ):
        text = download(report, link, tmp_path).read_text(encoding="utf-8")
        assert f'"Table 2, on paper"{row}' in text
        assert "Bot table" not in text
    file = download(report, report.get_by_role("link", name="for the gradebook"), tmp_path)
    Records(day).add(file.name, file.read_bytes())
    lines = Records(day).gradebook().lines
    assert {alias for alias, line in lines.items() if line["attendance"] == "present"} == {first, second}

    report.goto(day.share("es").as_uri())
    expect(report.locator(".chart").first.get_by_text("Mesa 2, en papel")).to_be_visible()
    expect(report.locator("#whose")).to_contain_text("agregaron 1 mesa a las gráficas")
    assert report.get_attribute("html", "lang") == "es"
    assert "--for students --language es" in report.text_content("#command")
    own = [plan.title, plan.games[0].outcome.title, *(it.name for it in plan.games[0].treatments)]
    assert english_in(report.content(), [*own, "money at the end", "Period 3", "FOLDER", "short.ipynb"]) == []


@pytest.mark.parametrize(("on_paper", "on_screen"), [(TREATED, CONTROL), (CONTROL, TREATED)])
def test_a_paper_table_is_never_paired_with_the_table_whose_luck_it_was_dealt(report, on_paper, on_screen):
    tables = {deal(plan, "Period 3", table).treatment.name: table for table in (1, 2, 3)}
    for rules in (on_paper, on_screen):
        report.fill("#code", result_code(plan, played_by_students(plan, tables[rules])))
        report.keyboard.press("Enter")
    caption = report.locator("figcaption").last
    expect(caption).to_contain_text("and the same luck.")
    assert "has been replaced" in type_sheet(report, str(tables[on_paper]), rules=on_paper)
    expect(caption).to_contain_text("No two tables with the same luck")
    expect(report.locator(".chart").last.get_by_text("no match")).to_have_count(2)


def test_a_game_that_bots_would_have_finished_is_not_set_beside_their_full_games(report):
    type_sheet(report, round_="1", bell=True)
    expect(report.locator(".chart").first.get_by_text("on paper, bell in round 1")).to_be_visible()
    expect(report.locator("figcaption").first).to_contain_text("Table 4 did not finish its game on paper")
    assert report.evaluate("charts[1].data.at(-1).x") == [1, 1]


def test_a_slip_is_named_and_what_was_typed_stays(report):
    slips = [
        ({"table": ""}, "The table's number is missing."),
        ({"rules": "Choose…"}, "Choose the rules"),
        ({"round_": "31"}, "The round reached must be a whole number from 1 to 30, not “31”."),
        ({"amounts": ("", "")}, "Bootstraps needs at least 1 player."),
        ({"amounts": ("", "3")}, "Seat 1 has no amount."),
        ({"amounts": ("1,2", "3")}, "The amount of seat 1 must be a whole number"),
        ({"amounts": ("1,200", "<b>-3")}, "not “<b>-3”."),
        ({"won": [3]}, "Seat 3 has no amount."),
    ]
    for typed, message in slips:
        assert message in type_sheet(report, **typed)
    expect(report.get_by_label("Seat 3", exact=True)).to_be_focused()
    expect(report.get_by_label("Seat 1", exact=True)).to_have_value("21")
    expect(report.locator("#code-tables button")).to_have_count(0)


def test_each_kind_of_outcome_is_worked_out_from_the_seats_or_typed(report):
    def outcome(kind, seats=(), winner=True, bell=0, typed=""):
        about = {"kind": kind, "seats": list(seats), "title": "It", "is_share": kind != "paid"}
        ended = [[30, winner], [10, False], [0, False], [0, False]]
        return report.evaluate("(given) => outcomeOf(...given)", [about, ended, bell, typed])

    assert [outcome("won"), outcome("won", [1]), outcome("won", [5])] == [0.25, 1, None]
    assert [outcome("won", winner=False), outcome("won", winner=False, bell=3)] == [0, None]
    assert [outcome("top_share"), outcome("share", [2])] == [0.75, 0.25]
    assert [outcome("chose"), outcome("chose", typed="40%"), outcome("paid", typed="$1,250")] == [
        None,
        0.4,
        1250,
    ]


def test_the_slides_take_a_score_sheet_too(page, folder):
    page.goto((folder / "slides.html").as_uri())
    type_sheet(page)
    mark = page.locator(".chart").first.get_by_text("Table 4, on paper")
    for _ in range(page.evaluate("slides.indexOf(charts[0].closest('.slide'))")):
        page.keyboard.press("PageDown")
    expect(mark).to_be_in_viewport()
    assert page.errors == []
