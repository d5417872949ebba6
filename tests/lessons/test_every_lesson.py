"""Every lesson has its parts, and what reaches students is searched for answers."""

import ast
import json
import re
from itertools import product

import nbformat
import pytest

from boardlab.classroom.lessons.handouts import handout_html, student_notebook
from boardlab.classroom.lessons.source import STANDARD_PARAMETERS, lesson_paths, read_source, shipped_lessons
from boardlab.classroom.reports.cell_outputs import PLOTLY
from boardlab.language import language_codes
from tests.classroom.days import played_by_students, readable
from tests.lessons.in_process import quick_report
from tests.spanish import english_in

CHART_WORDS = ("text", "name", "x", "y", "ticktext", "hovertext", "hovertemplate", "label")
FINGERPRINT = r">[0-9a-f]{12}(?=<)"  # Its letters may spell an English word.
ORDINAL = r"\d\.(º|er)"  # English spells it out: "Third".
NAMES = (
    "Where Is the Land of Opportunity?",
    "Institute on Taxation and Economic Policy",
    "The Big Spender Always Wins?",
    "Journal of Political Economy",
    "Long Beach",
    "Your own test",  # A heading in lesson 10's notebook, which is in English.
)


@pytest.fixture(params=lesson_paths(), ids=lambda path: path.stem)
def source(request):
    return read_source(request.param)


def words(text):
    return re.findall(r"[a-z]+", text.lower())


def phrases(text, length=9):
    found = words(text)
    return {" ".join(found[start : start + length]) for start in range(len(found) - length + 1)}


def test_a_lesson_has_its_parts_and_no_outputs(source):
    notebook = json.loads(source.path.read_text(encoding="utf-8"))
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook["cells"])
    assert source.path.name.startswith(f"{source.plan.number:02}-")
    assert source.cells[0].text.startswith(f"# {source.plan.title}\n")
    assert tuple(source.defaults) == (*STANDARD_PARAMETERS, *source.own_defaults)
    assert source.tagged("handout")
    assert any("Go further" in cell.text for cell in source.tagged("notebook"))


def test_no_answer_reaches_the_students_notebook_or_the_handout(source):
    cells = json.loads(student_notebook(source))["cells"]
    given = " ".join("".join(cell["source"]) for cell in cells) + readable(handout_html(source))
    assert "lesson.claim" not in given
    assert not re.search("answer key|misconception|rubric", given, re.IGNORECASE)
    for cell in source.tagged("teacher"):
        own = phrases(cell.text) - phrases(" ".join(shared.text for shared in source.without("teacher")))
        assert own
        assert not own & phrases(given)


def test_no_cell_needs_one_that_its_version_leaves_out(source):
    for tag in ("teacher", "notebook"):
        left_out, kept = set(), set()
        for cell in source.cells:
            tree = ast.parse(cell.text if cell.kind == "code" else "")
            names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
            stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            stored |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
            (left_out if tag in cell.tags else kept).update(stored)
            assert tag in cell.tags or not {name.id for name in names} & (left_out - kept), cell.text


@pytest.mark.browser
def test_every_handout_fits_one_page_in_every_language(page):
    too_long = []
    for source, language in product(shipped_lessons(), language_codes()):
        page.set_content(handout_html(source, language=language))
        for paper in ("Letter", "A4"):
            if len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) != 1:
                too_long.append((source.path.stem, language, paper))
    assert too_long == []


def leaves(value, key=""):
    """Each text and number in a chart's data, with the key that it is under."""
    if isinstance(value, list):
        return [leaf for item in value for leaf in leaves(item, key)]
    if not isinstance(value, dict):
        return [(key, value)]
    unseen = ("template", "name") if value.get("showlegend") is False else ("template",)
    return [leaf for name, item in value.items() if name not in unseen for leaf in leaves(item, name)]


def in_charts(report):
    shown = (output["data"] for _, outputs in report.cells for output in outputs)
    return leaves([data[PLOTLY] for data in shown if PLOTLY in data])


def chart_words(report):
    """As HTML. A page holds them in a script, where `english_in` does not look."""
    texts = (value for key, value in in_charts(report) if key in CHART_WORDS and isinstance(value, str))
    return "".join("<p>" + re.sub(r"%\{[^}]*\}", " ", text) + "</p>" for text in texts)


def plotted(report):
    return [value for key, value in in_charts(report) if key in ("x", "y") and not isinstance(value, str)]


def numbers_by_slide(report):
    """Sorted, since a translation may move them. The teacher's guide counts on the same slides."""
    texts = (re.sub(ORDINAL, "", readable(" ".join(slide.parts))) for slide in report.slides)
    return [sorted(re.findall(r"\d+(?:[.,]\d+)*", text)) for text in texts]


@pytest.mark.slow
def test_a_lesson_in_spanish_has_no_english_left_and_the_same_numbers(source, tmp_path):
    given, names = {}, [source.path.stem, *NAMES]
    if source.plan.number % 2:  # A class's games are worded differently from those of bots that stand in.
        given["saves"] = str(tmp_path)
        for table, bell in {1: None, 2: 2, 3: 3}.items():
            period = played_by_students(source.plan, table, bell, class_name="3B")
            period.save(tmp_path / period.sheet.file_name)
            names += period.match.players
    english, spanish = (quick_report(source, given, language) for language in ("en", "es"))

    pages = handout_html(source, language="es") + spanish.html("slides") + spanish.html("students")
    left = english_in(re.sub(FINGERPRINT, ">", pages) + chart_words(spanish), names)
    assert not left, "\n".join(left)
    assert english_in(chart_words(english)), "The search must be able to find a chart's English."
    assert plotted(spanish) == plotted(english) != []
    assert numbers_by_slide(spanish) == numbers_by_slide(english)
