"""A class's language: its pages, its folder and its live class."""

import re

import pytest
from markupsafe import Markup

from boardlab.classroom.desk.class_folder import HANDOUT, SEATING_CHART
from boardlab.classroom.desk.day import Day
from boardlab.classroom.lessons.handouts import families_html, note_for_families
from boardlab.classroom.lessons.source import Cell, find_lesson
from boardlab.classroom.live.opening import open_class
from boardlab.classroom.reports.report import Report
from boardlab.classroom.reports.running import Ran, _with_switches
from boardlab.classroom.reports.scripts import script, script_words
from boardlab.classroom.reports.slides import Block, slides_of
from boardlab.errors import BadSetup
from boardlab.language import in_language
from tests.classroom.days import readable
from tests.spanish import english_in


def test_only_the_teachers_cells_run_in_english():
    cells = [Cell("code", "a"), Cell("code", "key", ("teacher",)), Cell("markdown", "b"), Cell("code", "c")]
    texts = [cell.text.rpartition("use_language")[2] for cell in _with_switches(cells, "es")]
    assert texts == ["('es')", "a", "('en')", "key", "b", "('es')", "c"]
    assert list(_with_switches(cells, "en")) == cells


def test_each_message_of_a_script_is_found_and_has_its_translation():
    code = script(True, True)
    with in_language("es"):
        words = script_words(code)
    assert not re.search(r'\b(tr|plural)\((?!")', code)
    assert {english for english, spanish in words["messages"].items() if english == spanish} == {"no"}
    assert words["plurals"]["{count} voted"] == {"one": "{count} voto", "other": "{count} votos"}


def test_a_source_stays_on_its_texts_slide_however_long_it_is():
    def count(text):
        return len(slides_of([Block(Markup(), (), {"kind": "prose", "text": "word " * 44 + text})]))

    assert (count("\n\n*Source: a book.*"), count("\n\nAnother long paragraph.")) == (1, 2)


def test_the_teachers_guide_stays_english_but_gives_the_note_for_families_in_both(monkeypatch):
    monkeypatch.setattr("boardlab.classroom.reports.report.get_plotlyjs", str)
    source = find_lesson(6)
    cells = [Ran(cell, []) for cell in source.cells if cell.kind == "markdown"]
    guide = readable(Report(source, source.defaults, cells, language="es").html())
    assert all(
        words in guide for words in ("Keeping it fair.", "We played a board", "Nota para las familias")
    )
    assert "Vas a aprender a" in guide
    assert note_for_families(source).partition("“")[2].rstrip("”") in readable(families_html(source))


@pytest.mark.slow
def test_a_class_in_spanish_gets_its_pages_notebooks_and_live_class_so(tmp_path):
    with pytest.raises(BadSetup, match="The choices are: en, es"):
        Day.seated(find_lesson(6), "3", ["Ana"], tmp_path, language="xx")
    day = Day.seated(find_lesson(6), "3", ["Ana", "Eva"], tmp_path, language="es")
    day.write(with_report=False)

    def read(part):
        return (tmp_path / part).read_text(encoding="utf-8")

    for_teacher = "This page links names to aliases. Keep it out of the students' folder, and off the web."
    for part in (HANDOUT, SEATING_CHART, "in-each-language/note-for-families-es.html"):
        assert '<html lang="es">' in read(part)
        assert english_in(read(part), [for_teacher, *(seat.alias for seat in day.seats)]) == []
    assert "Predict, before you play" in read("in-each-language/handout-en.html")
    assert "language='es')" in read("for-students/table-1.ipynb")
    assert "use_language('es')" in read(f"go-further/{day.source.path.name}")
    assert open_class(tmp_path).state.language == "es"
