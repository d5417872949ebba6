"""A lesson's report, cut into slides with one idea each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from boardlab.classroom.rendering import markdown_parts
from boardlab.language import tr

MOST_WORDS = 45  # Paragraphs share a slide up to this many.


class Block(NamedTuple):
    """One piece of a report: a Markdown cell, or one output of a code cell."""

    html: Markup
    tags: tuple[str, ...]  # Its cell's, with "teacher" for whatever else is private.
    about: dict[str, Any]  # Its `kind`, and for prose the Markdown `text`.


@dataclass
class Slide:
    kind: str  # text, question, chart, output, poll or totals
    section: str  # The heading that it comes under.
    parts: list[Markup] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # For the teacher's console, and never on the page.
    poll: dict[str, Any] | None = None  # What students' devices ask while it is shown.
    ends_period: bool = False  # Whether the second day follows.
    label: str = ""  # Stands for a chart or a poll's totals, whose words only the page's script draws.

    @property
    def words(self) -> str:
        return self.label or " ".join(part.striptags() for part in self.parts)


def slides_of(blocks: Iterable[Block]) -> list[Slide]:
    slides = [Slide("text", "")]
    for block in blocks:
        if block.about.get("begins_second_day"):
            slides[-1].ends_period = True
        if "note" in block.tags:
            slides[-1].notes.append(block.html.striptags())
        elif not {"teacher", "handout"} & set(block.tags):
            for kind, html in _pieces(block):
                _add(slides, kind, html, block.about)
    return [slide for slide in slides if slide.parts]


def _pieces(block: Block) -> Iterator[tuple[str, Markup]]:
    kind = block.about.get("kind", "output")
    if kind == "prose":
        kinds = {"heading": "heading", "block_quote": "question", "list_item": "question", "table": "output"}
        yield from ((kinds.get(part, "text"), html) for part, html in markdown_parts(block.about["text"]))
    elif kind == "poll":
        yield from zip(("poll", "totals", "totals"), map(Markup, block.about["parts"]), strict=False)
    else:
        yield {"chart": "chart", "games": "whose", "trust": "question"}.get(kind, "output"), block.html


def _fits(slide: Slide, paragraph: Markup) -> bool:
    """A source stays with its text however long its translation is.

    Otherwise the slides would not have the numbers that the teacher's guide gives them.
    """
    words = paragraph.striptags()
    return words.startswith(tr("Source:")) or len(f"{slide.words} {words}".split()) <= MOST_WORDS


def _add(slides: list[Slide], kind: str, html: Markup, about: dict[str, Any]) -> None:
    last = slides[-1]
    if kind == "heading" and html.startswith("<h1") and len(slides) == 1:
        last.parts.insert(0, html)  # The lesson's title. Any other heading stands above its slides.
    elif kind == "heading":
        slides.append(Slide("text", html.striptags()))
    elif kind == "whose":
        slides[0].parts.append(html)
    elif kind == last.kind == "text" and _fits(last, html):
        last.parts.append(html)
    else:
        slide = Slide(kind, last.section, [html], poll=about["poll"] if kind == "poll" else None)
        if kind == "chart":
            slide.label = about["caption"] or "A chart."
        elif kind == "totals":
            slide.label = f"The result of “{about['poll']['question']}”"
        slides.append(slide)
