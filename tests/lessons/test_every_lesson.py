"""Every lesson has its parts, and what reaches students is searched for answers."""

import ast
import json
import re

import nbformat
import pytest

from boardlab.classroom.lessons.handouts import handout_html, student_notebook
from boardlab.classroom.lessons.source import STANDARD_PARAMETERS, lesson_paths, read_source
from tests.classroom.days import readable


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
def test_a_handout_fits_one_page(source, page):
    for language, paper in (("en", "Letter"), ("en", "A4"), ("es", "Letter")):  # Letter is the shorter.
        page.set_content(handout_html(source, language=language))
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (language, paper)
