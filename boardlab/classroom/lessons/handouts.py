"""What students and their families are given of a lesson, and its rubric. None needs it to be run."""

import re
from dataclasses import replace

from boardlab.classroom.lessons.plan import EditionPath
from boardlab.classroom.lessons.source import Cell, Source, notebook_text
from boardlab.classroom.lessons.translating import FOR_FAMILIES, paragraphs, translated_markdown
from boardlab.classroom.rendering import page
from boardlab.language import ENGLISH, current_language, in_language, tr


def handout_html(source: Source, edition: EditionPath = None, language: str | None = None) -> str:
    """Without a `language`, it is in the current one."""
    plan = source.plan
    shared = [cell for cell in source.tagged("handout") if "teacher" not in cell.tags]
    with in_language(language):
        texts = [translated_markdown(cell.text) for cell in shared if cell.kind == "markdown"]
        boxes = [plan.box(play, edition).translated() for play in plan.games]
        return page("handout.html", plan=plan, title=tr(plan.title), boxes=boxes, texts=texts)


def note_for_families(source: Source) -> str:
    """That paragraph of the teacher's guide. A lesson of her own may have none."""
    written = (it for cell in source.cells if cell.kind == "markdown" for it in paragraphs(cell.text))
    return next((paragraph for paragraph in written if paragraph.startswith(FOR_FAMILIES)), "")


def families_html(source: Source, language: str | None = None) -> str:
    with in_language(language):
        # The page has a heading, so the note needs neither its own nor its quotation marks.
        note = re.sub(
            r"^\*\*.*?\*\*\s*(?:“(.*)”(\.?)$)?", r"\1\2", tr(note_for_families(source)), flags=re.DOTALL
        )
        return page("families.html", plan=source.plan, title=tr(source.plan.title), note=note)


def rubric(source: Source) -> str:
    """The Markdown under the first heading that has the word. A lesson of her own may have none."""
    texts = (cell.text for cell in source.cells if cell.kind == "markdown")
    sections = (re.search(r"(?ims)^#+ [^\n]*\brubric[^\n]*$(.*?)(?=^#+ |\Z)", text) for text in texts)
    return next((section[1].strip() for section in sections if section), "")


def student_notebook(source: Source, language: str | None = None) -> str:
    cells = source.without("teacher")
    with in_language(language):
        if (code := current_language()) != ENGLISH:
            cells = [
                replace(it, text=translated_markdown(it.text)) if it.kind == "markdown" else it
                for it in cells
            ]
            cells.insert(
                0, Cell("code", f"from boardlab.language import use_language\n\nuse_language({code!r})")
            )
    return notebook_text(cells)
