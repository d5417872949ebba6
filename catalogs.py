"""Keeps the gettext catalogs in boardlab/translations up to date. docs/languages.md says how to use it.

python catalogs.py es             adds new messages to each Spanish catalog, and drops those no longer used
python catalogs.py es screens     does so for one catalog
python catalogs.py pt_BR          starts a new language

It then counts what is missing or wrong, lists the first 30, and exits with 1 if anything is.
"""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from functools import cache
from inspect import cleandoc
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from boardlab.classroom.lessons.source import Source, lesson_paths, read_source
from boardlab.classroom.lessons.translating import FOR_FAMILIES, paragraphs, plan_texts
from boardlab.engine.box import ENGINE_RULES, box_from_json
from boardlab.engine.edition import Asset, with_labels
from boardlab.engine.game import Game, as_title
from boardlab.engine.sentences import DEFAULTS
from boardlab.engine.translating import reworded
from boardlab.language import BLANK, CATALOGS
from boardlab.library import catalog
from boardlab.screens.what_if.ranges import numbers_of

PACKAGE = CATALOGS.parent
KEYWORDS: Any = {"tr": None, "translatable": None, "plural": (1, 2), "tr_as": ((1, "c"), 2)}
READERS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
# A file's messages go into the first catalog that has a pattern for it. Each game and lesson has its own.
FILES = {
    **{game: (f"games/{game}*",) for game in catalog()},
    "what-if": ("screens/what_if/*", "panels/what_if*"),
    "screens": ("screens/*", "panels/*"),
    "charts": ("charts/*", "analysis/*", "drawing/*"),
    "live": ("classroom/live/*", "classroom/templates/live*"),
    "paper": ("classroom/paper/*", "classroom/templates/print*", "engine/jump_rolls.py"),
    "tables": ("classroom/tables/*", "classroom/site/*", "classroom/roster/aliases.py"),
    "reports": ("classroom/*",),
    "engine": ("*",),
}
LESSONS = {f"lesson-{path.name[:2]}": path for path in lesson_paths()}
NAMES = (*FILES, *LESSONS)


class Wanted(NamedTuple):
    english: str | tuple[str, ...]  # One text, or the singular and the plural.
    meaning: str | None = None


@cache
def messages(name: str) -> list[Wanted]:
    """All that the catalog of this name must translate, in the order of the source."""
    found = [*_in_lesson(read_source(LESSONS[name]))] if name in LESSONS else [*_in_files(name)]
    if name in catalog():
        found += _in_game(catalog()[name])
    elif name == "what-if":
        elsewhere = {each for other in FILES if other != name for each in messages(other)}
        found += [each for game in catalog().values() for each in _in_menus(game, elsewhere)]
    elif name == "engine":
        rules = [words for rule in ENGINE_RULES.values() for words in (rule.title, rule.text)]
        found += map(Wanted, [*DEFAULTS.values(), *rules, Asset.gain, Asset.lose])
    return [each for each in dict.fromkeys(found) if _has_words(each)]


def _has_words(message: Wanted) -> bool:
    """Several blanks count too, since another language may put them in another order."""
    text, blanks = BLANK.subn("", "".join(message.english))
    return blanks > 1 or any(letter.isalpha() for letter in text)


def _in_code(reader: str, code: bytes) -> Iterator[Wanted]:
    for _, english, _, meaning in extract(reader, io.BytesIO(code), KEYWORDS, options={"silent": "false"}):
        is_indented = isinstance(english, str) and english.startswith("\n")
        yield Wanted(cleandoc(str(english)).strip() if is_indented else english, meaning)


def _in_files(name: str) -> Iterator[Wanted]:
    for path in sorted(PACKAGE.rglob("*")):
        inside = path.relative_to(PACKAGE).as_posix()
        owner = next(key for key, patterns in FILES.items() if any(fnmatch(inside, it) for it in patterns))
        if owner == name and path.suffix in READERS:
            yield from _in_code(READERS[path.suffix], path.read_bytes())


def _in_game(game: Game) -> Iterator[Wanted]:
    texts: list[Any] = [game.bank]

    def noted(text: str) -> str:
        texts.append(text)
        return text

    box = box_from_json(game, game.standard_edition, None)
    for name, rule in box.offered.items():
        texts += [as_title(name), rule.help, *map(as_title, rule.choices)]
    for is_plainer in (False, True):
        content = with_labels(json.loads(game.standard_edition), is_plainer)
        reworded(content, game.edition_type.WORDS, noted)
        for key in game.assets:
            asset = Asset(**content.get("assets", {}).get(key, {"label": key}))
            texts += [asset.label, asset.gain, asset.lose, *[asset.counted] * (not asset.symbol)]
    yield from map(Wanted, texts)
    yield from (Wanted(term, "term") for term in box.edition.glossary())


def _in_menus(game: Game, elsewhere: set[Wanted]) -> Iterator[Wanted]:
    """The what-if page names a game's bots, and each number of its edition, by their keys."""
    yield from (Wanted(as_title(bot)) for bot in game.bots)
    for path, _ in numbers_of(game.standard_edition):
        for title in map(as_title, path.split(".")):
            # The key "share" is to share, while a chart's "Share" is a proportion.
            yield Wanted(title, "a key" if Wanted(title) in elsewhere else None)


def _in_lesson(source: Source) -> Iterator[Wanted]:
    yield from map(Wanted, plan_texts(source.plan_data))
    for cell in source.without("notebook", "note"):
        if cell.kind == "code":
            yield from _in_code("python", cell.text.encode())
        else:
            read = (it for it in paragraphs(cell.text) if "teacher" not in cell.tags or FOR_FAMILIES in it)
            yield from map(Wanted, read)


def path_of(code: str, name: str) -> Path:
    return CATALOGS / code / f"{name}.po"


@cache
def read(code: str, name: str) -> Catalog:
    path = path_of(code, name)
    return read_po(io.BytesIO(path.read_bytes()), abort_invalid=True) if path.exists() else Catalog()


def write(code: str, name: str, translated: Catalog) -> None:
    write_po(text := io.BytesIO(), translated, width=0, no_location=True, omit_header=True)
    heading = {
        "Language": translated.locale,
        "Plural-Forms": translated.plural_forms,
        "Content-Type": "text/plain; charset=utf-8",
    }
    # Babel's own heading has dates in it, and would change with every run.
    lines = ['msgid ""', 'msgstr ""', *(f'"{key}: {value}\\n"' for key, value in heading.items())]
    path_of(code, name).parent.mkdir(parents=True, exist_ok=True)
    path_of(code, name).write_bytes("\n".join([*lines, "", text.getvalue().decode().rstrip(), ""]).encode())
    read.cache_clear()


def update(code: str, name: str) -> None:
    """A message keeps its translation, or takes the one that another catalog has for it."""
    known = [read(code, each) for each in (name, *NAMES)]
    model = next((it for it in known if it.locale), Catalog(locale=code))
    fresh = Catalog(locale=model.locale)
    fresh.mime_headers = [("Plural-Forms", model.plural_forms)]
    for english, meaning in messages(name):
        found = (it.get(english, meaning) for it in known)
        strings = (it.string for it in found if it and it.id == english and any(_forms(it.string)))
        fresh.add(english, next(strings, None), context=meaning).flags.clear()
    write(code, name, fresh)


def problems(code: str, names: Iterable[str] = NAMES) -> Iterator[str]:
    for name in names:
        translated, wanted = read(code, name), messages(name)
        for english, meaning in wanted:
            message = translated.get(english, meaning)
            if why := _problem(message, code) if message and message.id == english else "is missing":
                yield f"{code}/{name}.po: {english!r:.100} {why}."
        for message in translated:
            if message.id and (message.id, message.context) not in wanted:
                yield f"{code}/{name}.po: {message.id!r:.100} is no longer used."


def _problem(message: Message, code: str) -> str:
    forms = _forms(message.string)
    if message.fuzzy or not all(forms):
        return "is not translated"
    # A plural may spell out its count, as in "one table".
    spare = {("count", "")} if message.pluralizable else set()
    english = [set(BLANK.findall(it)) - spare for it in _forms(message.id)]
    for form in forms:
        is_broken = any(
            BLANK.sub("", form).count(it) != BLANK.sub("", _forms(message.id)[0]).count(it) for it in "{}"
        )
        if is_broken or set(BLANK.findall(form)) - spare not in english:
            return f"has other blanks than its translation, {form!r:.100}"
    if spare and "{count" in message.id[-1] and "{count" not in forms[-1]:
        return "has lost its {count}"
    # All of a language's catalogs are read as one, so they must agree.
    for name in NAMES:
        other = read(code, name).get(message.id, message.context)
        if other and all(_forms(other.string)) and _forms(other.string) != forms:
            return f"is {forms[0]!r:.60} here, but {_forms(other.string)[0]!r:.60} in {name}.po"
    return ""


def _forms(text: Any) -> tuple[str, ...]:
    return (text or "",) if isinstance(text, str | None) else tuple(text)


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    language, *chosen = sys.argv[1:]
    for each in chosen or NAMES:
        update(language, each)
    if found := list(problems(language, chosen or NAMES)):
        print(*found[:30], sep="\n")
        sys.exit(f"The catalogs are in {CATALOGS / language}. Messages still to do: {len(found):,}.")
