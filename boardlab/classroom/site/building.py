"""`boardlab site`: a front page, a page for each game, and each lesson's table, handout and report."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from markupsafe import Markup
from plotly.offline import get_plotlyjs

from boardlab.classroom import rendering as pages
from boardlab.classroom.lessons.editions import open_edition
from boardlab.classroom.lessons.handouts import handout_html
from boardlab.classroom.lessons.source import Source, find_lesson, shipped_lessons
from boardlab.classroom.site import folder, runtime
from boardlab.classroom.site.words import catalog_files, in_each_language, page_words
from boardlab.classroom.tables.pages import lesson_title
from boardlab.drawing import STYLE, board_svg
from boardlab.engine.box import Box
from boardlab.engine.edition import LARGEST_FILE
from boardlab.engine.opening import open_box
from boardlab.errors import BadSetup, optional_language
from boardlab.files.decoding import decode
from boardlab.files.disk import read_bytes
from boardlab.language import (
    ENGLISH,
    current_language,
    in_language,
    language_codes,
    language_name,
    next_language,
    tr,
)
from boardlab.library import GAME_IDS, find_game
from boardlab.screens import assets
from boardlab.version import __version__


@dataclass(frozen=True)
class Edition:
    """A teacher's own edition. On their site, it takes the place of its game's."""

    path: Path
    box: Box

    def for_lesson(self, source: Source) -> Path | None:
        return self.path if source.plan.play_of(self.box.game.id) else None

    def in_package(self) -> dict[Path, bytes]:
        assert self.box.game.edition_file
        text = decode(read_bytes(self.path, what="edition", limit=LARGEST_FILE), name=self.path.name)
        return {self.box.game.edition_file.resolve(): text.encode()}


def build_site(
    destination: str | PathLike[str],
    lessons: Iterable[int | str | PathLike[str]] = (),
    *,
    edition: str | PathLike[str] | None = None,
    reports: bool = True,
    language: str | None = None,
    say: Callable[[str], None] = lambda _: None,
) -> int:
    """Build the site with these lessons, or with all, and `say` how it goes. Returns its size in bytes.

    Pages start in `language` until a student chooses another, and without it in the browser's.
    """
    language = optional_language(language)
    destination = Path(destination).expanduser()
    folder.check(destination)
    sources, own = _chosen(lessons), Edition(Path(edition), open_edition(edition)) if edition else None
    editions = [own.for_lesson(source) if own else None for source in sources]
    handouts = [
        in_each_language(partial(handout_html, *pair)) for pair in zip(sources, editions, strict=True)
    ]
    boxes = [own.box if own and own.box.game.id == key else open_box(find_game(key)) for key in GAME_IDS]
    python = runtime.runtime_files(own.in_package() if own else {}, catalog_files(sources), say)
    with TemporaryDirectory(prefix="boardlab-site-") as scratch:
        site = _Site(Path(scratch, "site"), python, language)
        for box in boxes:
            site.screen_page(f"games/{box.game.id}", partial(tr, box.game.title), game=box.game.id)
        site.screen_page("games/what-if", lambda: tr("What if the rules were different?"))
        plans = [source.plan_data for source in sources]
        for count, (source, path, handout) in enumerate(zip(sources, editions, handouts, strict=True), 1):
            plan, place = source.plan, f"lessons/{source.plan.number}"
            site.screen_page(place, partial(lesson_title, plan), plan=source.plan_data, plans=plans)
            for code, page in handout.items():
                site.write(f"{place}/{site.handouts[code]}", page)
            if reports:
                say(f"Report {count} of {len(sources)}: {plan.title}")
                site.report(place, source, path)
        site.front_page(boxes, sources, reports, own)
        size = sum(path.stat().st_size for path in site.root.rglob("*") if path.is_file())
        folder.publish(site.root, destination)
    return size


def _chosen(lessons: Iterable[int | str | PathLike[str]]) -> list[Source]:
    by_number: dict[int, Source] = {}
    for source in [find_lesson(lesson) for lesson in lessons] or shipped_lessons():
        if source.own_games:
            raise BadSetup(
                f"{source.path.name} plays a game of your own, {source.own_games[0]}.py, and a site carries "
                "only boardlab's games. For students' own devices, use `boardlab host`."
            )
        first = by_number.setdefault(source.plan.number, source)
        if first.cells != source.cells:
            raise BadSetup(
                f"{first.path.name} and {source.path.name} are both lesson {source.plan.number}. "
                "Give one of them another number in its plan."
            )
    return [by_number[number] for number in sorted(by_number)]


class _Site:
    def __init__(self, root: Path, python: Mapping[str, bytes], language: str | None) -> None:
        self._language, self._written_in = language, language or ENGLISH
        self.handouts = {
            code: "handout.html" if code == self._written_in else f"handout-{code}.html"
            for code in language_codes()
        }
        # Whatever can change has its hash in its name, so that no browser mixes an old site with a new one.
        self.root, self._runtime = root, f"lite/{sha256(b''.join(python.values())).hexdigest()[:10]}/"
        for name, content in python.items():
            self.write(self._runtime + name, content)
        self._plotly = get_plotlyjs()
        self._plotly_file = f"lite/plotly-{sha256(self._plotly.encode()).hexdigest()[:10]}.js"
        self.write(self._plotly_file, self._plotly)

    @property
    def _languages(self) -> dict[str, Any]:
        return {"codes": language_codes(), "language": self._language}

    def write(self, name: str, content: str | bytes) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def _page(self, name: str, template: str, language: str, /, **values: Any) -> None:
        def static(name: str) -> Markup:
            return Markup((runtime.STATIC / name).read_text(encoding="utf-8"))

        with in_language(language):
            self.write(name, pages.page(template, static=static, **values))

    def screen_page(self, place: str, title: Callable[[], str], **purpose: Any) -> None:
        words = in_each_language(lambda: page_words(title()))
        about = {"runtime": self._runtime, "plotly": self._plotly_file, "purpose": purpose, "words": words}
        style, script = Markup(assets.ANIMATIONS + assets.STYLE), Markup(assets.SCRIPT)
        self._page(
            f"{place}/index.html",
            "site/page.html",
            self._written_in,
            words=words[self._written_in],
            about=about | self._languages,
            style=style,
            script=script,
        )

    def report(self, place: str, source: Source, edition: Path | None) -> None:
        """The students' version and the slides. They all share the site's one copy of plotly.js."""
        from boardlab.classroom.reports.report import Report

        given = {"edition": str(edition)} if edition else {}
        report = Report.run(source, given, ("notebook", "teacher"), self._written_in)
        shared = f'<script src="../../{self._plotly_file}" charset="utf-8"></script>'
        for name, page in (("report", report.html("students")), ("slides", report.html("slides"))):
            page = page.replace(f"<script>{self._plotly}</script>", shared, 1)
            self.write(f"{place}/{name}.html", page.replace("script-src ", "script-src 'self' ", 1))

    def front_page(self, boxes: list[Box], sources: list[Source], reports: bool, own: Edition | None) -> None:
        plans = [source.plan for source in sources]

        def body() -> Markup:
            worded = [box.translated() for box in boxes]
            html = pages.page(
                "site/front_body.html",
                games=[(box, Markup(board_svg(box.board)) if box.board else "") for box in worded],
                plans=plans,
                titles={box.game.id: box.game.title for box in boxes},
                handout=self.handouts[current_language()],
                other=next_language(),
                other_name=language_name(next_language()),
                reports=reports,
                edited=own and own.box.game.id,
                version=__version__,
            )
            return Markup(html)

        if reports:  # On a page of their own, since a report gives away what the students are to predict.
            self._page("lessons/index.html", "site/teachers.html", ENGLISH, plans=plans)
        self._page(
            "index.html",
            "site/front.html",
            self._written_in,
            bodies=in_each_language(body),
            about=self._languages,
            board_style=Markup(STYLE),
            script=Markup(assets.LANGUAGE_SCRIPT),
        )
