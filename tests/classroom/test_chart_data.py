import csv
import io
from pathlib import Path

import pytest
from click.testing import CliRunner

from boardlab.classroom.lessons.source import Cell, read_source
from boardlab.classroom.reports.chart_data import data_file
from boardlab.classroom.reports.report import Report
from boardlab.classroom.reports.writing import write_report
from boardlab.classroom.tables.codes import write_code
from boardlab.cli import commands
from boardlab.errors import BadFile
from tests.classroom.days import lesson_file

CELLS = [
    "import boardlab as bl, networkx as nx, numpy as np, plotly.graph_objects as go",
    "runs = lesson.simulate()",
    "bl.charts.bars({'=1+1': -0.00001, 'Zoë, Jr.': 2}, title='Who has ../what?')",
    Cell("code", "bl.charts.bars({'The secret': 42}, title='Key')", ("teacher",)),
    "lesson.predictions()",
    "lesson.endings(runs)",
    "bl.charts.heat_map(nx.cycle_graph(4, nx.DiGraph), title='Ring')",
    "go.Figure(go.Scatter(x=np.arange(2), y=np.array([0.5, np.nan])))",
    Cell("code", "bl.charts.bars({'On paper': 1}, title='Handout')", ("handout",)),
]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return lesson_file(tmp_path_factory.mktemp("lesson") / "own.ipynb", *CELLS)


@pytest.fixture(scope="module")
def report(lesson):
    return Report.run(read_source(lesson), {})


def rows(file):
    return list(csv.reader(io.StringIO(file.text)))


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Zoë's <b>..\\CON: 5%?", "03-zoes-b-con-5.csv"),
        ("富", "03-chart.csv"),
        ("word " * 40, f"03{'-word' * 12}.csv"),
    ],
)
def test_any_title_makes_a_name_that_every_system_accepts(title, name):
    assert data_file(3, title, [["A"]]).name == name


def test_a_folder_that_cannot_be_written_is_refused_before_the_run(tmp_path):
    source = read_source(lesson_file(tmp_path / "own.ipynb", "1 / 0"))
    with pytest.raises(BadFile, match=r"own\.ipynb is a file and not a folder"):
        write_report(source, tmp_path / "report.html", {}, data=tmp_path / "own.ipynb")


@pytest.mark.slow
def test_each_chart_has_a_file_in_which_text_stays_text_and_numbers_stay_numbers(report):
    typed, _, _, endings, ring, own, _ = report.data()
    assert typed == ("01-who-has-what.csv", '\ufeffLabel,Value\r\n\'=1+1,-0.00001\r\n"Zoë, Jr.",2\r\n')
    assert rows(endings)[1][0] == "Bot table 1"
    assert sum(float(row[-1] or 0) for row in rows(endings)[1:]) == pytest.approx(100, abs=0.01)
    assert (ring.name, [row[2] for row in rows(ring)[1:]]) == ("05-ring.csv", ["25"] * 4)
    assert rows(own) == [["Group", "Across", "Up"], ["", "0", "0.5"], ["", "1", ""]]


@pytest.mark.slow
@pytest.mark.parametrize(("audience", "count"), [("teacher", 7), ("students", 6), ("slides", 5)])
def test_a_version_has_the_data_of_its_own_charts_and_no_others(report, audience, count):
    files, html = report.data(audience), report.html(audience)
    assert len(files) == html.count('href="data:text/csv') == count
    assert all(file.address in html for file in files)
    assert any("secret" in file.text for file in files) == ("The secret" in html) == (audience == "teacher")


@pytest.mark.slow
def test_the_command_writes_the_same_bytes_as_another_run(report, lesson, tmp_path):
    folder = tmp_path / "new" / "data"
    words = ["report", lesson, "--for", "students", "--data", folder, "-o", tmp_path / "report.html"]
    assert "01-who-has-what.csv" in CliRunner().invoke(commands, list(map(str, words))).output
    written = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert written == {file.name: file.text.encode() for file in report.data("students")}


@pytest.mark.browser
def test_a_download_works_offline_and_follows_typed_codes(report, page, tmp_path):
    (tmp_path / "report.html").write_text(report.html("students"), encoding="utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    links = page.get_by_role("link", name="Download the data")
    with page.expect_download() as started:
        links.first.click()
    file = report.data("students")[0]
    assert started.value.suggested_filename == file.name
    assert Path(started.value.path()).read_bytes() == file.text.encode()

    def downloaded(at):
        with page.expect_download() as started:
            links.nth(at).click()
        return Path(started.value.path()).read_text(encoding="utf-8-sig").splitlines()

    page.fill("#code", write_code(11, 2, [1, 0, 0], [(5, True)], "3", 0))
    page.press("#code", "Enter")
    assert downloaded(1)[1:] == ["Yes,1,", "No,0,", "Perhaps,0,"]
    headings, *at_first = report.data("students")[2].text.splitlines()
    usual = at_first[0].split(",", 4)[-1]
    simulated = [row for row in at_first if row.startswith("Simulated")]
    assert downloaded(2) == [headings, f"Table 2,5,5,yes,{usual}", *simulated]
    page.click("#code-tables button")
    assert downloaded(2) == [headings, *at_first]
    assert page.errors == page.outside == []
