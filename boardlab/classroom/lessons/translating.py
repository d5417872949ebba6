"""A lesson's words in another language. Each paragraph is a message, so an edited lesson keeps the rest."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from boardlab.language import tr

# The keys of a plan, at any depth, whose texts students read.
PLAN_WORDS = ("title", "prediction", "options", "reporter", "writing", "rematch_text", "name", "text")
FOR_FAMILIES = "**A note for families"  # It stands in the teacher's guide, but goes home with students.


def paragraphs(markdown: str) -> list[str]:
    return [paragraph for paragraph in re.split(r"\n\s*\n", markdown.strip()) if paragraph]


def translated_markdown(markdown: str, reword: Callable[[str], str] = tr) -> str:
    """With nothing to translate it stays whole, since blank lines and indents matter in a block of code."""
    english = paragraphs(markdown)
    translated = [reword(paragraph) for paragraph in english]
    return markdown if translated == english else "\n\n".join(translated)


def for_the_teacher(paragraph: str) -> str:
    """Her guide stays English, but the note for families is followed by its translation."""
    is_translated = FOR_FAMILIES in paragraph and tr(paragraph) != paragraph
    return f"{paragraph}\n\n{tr(paragraph)}" if is_translated else paragraph


def plan_texts(value: Any, is_read: bool = False) -> Iterator[str]:
    """The texts in a plan's plain data that students read."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from plan_texts(item, key in PLAN_WORDS)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from plan_texts(item, is_read)
    elif is_read and isinstance(value, str):
        yield value
