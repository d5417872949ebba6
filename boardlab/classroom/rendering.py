"""Markdown and templates as HTML. Text is escaped throughout, and a dollar sign is only a dollar sign."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from textwrap import dedent
from typing import Any

import mistune
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup
from mistune.plugins.table import table_in_quote

from boardlab.language import current_language, number, plural, tr, tr_as


class _Offline(mistune.HTMLRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        """A page asks nothing of any other host, so only a picture that is part of it is shown."""
        return super().image(text, url, title) if url.startswith("data:image/") else text


_markdown = mistune.create_markdown(renderer=_Offline(escape=True), plugins=["table", table_in_quote])
_parser = mistune.create_markdown(renderer=None, plugins=["table", table_in_quote])


def markdown(text: str) -> Markup:
    return Markup(str(_markdown(dedent(text).strip())))


def markdown_parts(text: str) -> Iterator[tuple[str, Markup]]:
    """Each paragraph, heading, table or quotation, with its kind. A numbered list comes item by item."""
    tokens: Any
    tokens, state = _parser.parse(dedent(text).strip())
    assert _markdown.renderer
    for token in tokens:
        is_numbered = token["type"] == "list" and token["attrs"]["ordered"]
        for part in token["children"] if is_numbered else [token]:
            if html := _markdown.renderer([part | {"type": "block_quote"} if is_numbered else part], state):
                yield part["type"], Markup(html)


def asset(name: str) -> Markup:
    return Markup((files("boardlab.classroom") / "templates" / name).read_text(encoding="utf-8"))


@cache
def _templates() -> Environment:
    site = PrefixLoader({"site": PackageLoader("boardlab.classroom.site")})
    loader = ChoiceLoader([PackageLoader("boardlab.classroom"), site])
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters["markdown"] = markdown
    templates.globals |= {it.__name__: it for it in (asset, current_language, number, plural, tr, tr_as)}
    return templates


def page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)
