"""A lesson as one HTML file that needs no network. The same inputs give the same bytes."""

import json
import platform
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import count, groupby
from pathlib import Path
from typing import Any, Literal

from markupsafe import Markup
from plotly.offline import get_plotlyjs

from boardlab.classroom.lessons.own_files import own_files
from boardlab.classroom.lessons.source import Source, lesson_paths
from boardlab.classroom.lessons.translating import for_the_teacher, translated_markdown
from boardlab.classroom.rendering import markdown, page
from boardlab.classroom.reports.cell_outputs import OURS, PLOTLY, TABLE
from boardlab.classroom.reports.chart_data import DataFile, data_file
from boardlab.classroom.reports.collect import files_in, fingerprint
from boardlab.classroom.reports.running import Ran, run
from boardlab.classroom.reports.score_sheets import sheet_form
from boardlab.classroom.reports.scripts import script, script_words
from boardlab.classroom.reports.slides import Block, Slide, slides_of
from boardlab.errors import checked_language
from boardlab.files.quoting import for_any_shell
from boardlab.language import ENGLISH, in_language, tr, translatable
from boardlab.version import __version__

Audience = Literal["teacher", "students", "slides"]
PATHS = ("edition", "saves")  # These parameters name something outside the folder that a report runs in.
PRIVATE = ("answers", "claim", "files")  # For the teacher alone, whichever cell shows them.
LIBRARIES = ("jinja2", "mistune", "networkx", "numpy", "pandas", "plotly")  # Those that shape a page.
WITHHELD = translatable("(in the teacher's version)")
SECOND_DAY = translatable(
    "## A second day, if you have one\n\nThe period ends here. What follows is optional."
)
WIDGET = translatable(
    "The notebook has a widget here. It needs Jupyter, so neither it nor any chart inside it is shown."
)


@dataclass(frozen=True)
class Report:
    """One run of a lesson, from which either version can be written."""

    source: Source
    parameters: dict[str, Any]
    cells: list[Ran]
    files: dict[str, str] = field(default_factory=dict)  # Fingerprints of the lesson's files and the edition.
    language: str = ENGLISH  # Of all but the teacher's cells.

    @classmethod
    def run(
        cls,
        source: Source,
        given: Mapping[str, Any],
        skip: tuple[str, ...] = ("notebook",),
        language: str = ENGLISH,
    ) -> "Report":
        """Cells with a tag in `skip` are not run."""
        checked_language(language)
        parameters = source.parameters(given)
        for name in PATHS:
            if parameters.get(name) and isinstance(parameters[name], str):
                parameters[name] = str(Path(parameters[name]).expanduser().absolute())
        files = [source.path]
        if source.has_plan:  # A wrong edition or folder shows here, before the wait.
            for play in source.plan.games:
                source.plan.box(play, parameters.get("edition"))
            if saves := parameters.get("saves"):
                files_in(Path(saves))
            if edition := parameters.get("edition"):
                files.append(Path(edition))
        contents = {path.name: path.read_bytes() for path in files} | own_files(source, source.cells)
        fingerprints = {name: fingerprint(content) for name, content in contents.items()}
        changed = {name: value for name, value in parameters.items() if value != source.defaults[name]}
        cells = run(source, source.without(*skip), changed, language)
        return cls(source, parameters, cells, fingerprints, language)

    def told(self, kind: str) -> list[dict[str, Any]]:
        """What the lesson said about itself as it ran, such as its claims."""
        said = (output.get("data", {}).get(OURS, {}) for _, outputs in self.cells for output in outputs)
        return [about for about in said if about.get("kind") == kind]

    @property
    def notes(self) -> dict[str, str]:
        """Why a handed-in file was left out, or needs a look."""
        return {name: note for about in self.told("files") for name, note in about["notes"].items()}

    @property
    def slides(self) -> list[Slide]:
        with in_language(self.language):
            return slides_of(self._blocks("teacher"))

    def html(self, audience: Audience = "teacher") -> str:
        with in_language(self.language):
            return self._page(audience)

    def _page(self, audience: Audience) -> str:
        plan = self.source.plan if self.source.has_plan else None
        blocks = list(self._blocks(audience))
        sections = groupby(blocks, lambda block: "teacher" in block.tags)
        no_games: dict[str, Any] = {
            "for_codes": {"saved": {}, "classes": {}, "sheets": []},
            "fingerprints": {},
        }
        games = next(iter(self.told("games")), no_games)
        codes: Any = plan and {
            "lesson": plan.number,
            "options": len(plan.options),
            "earlier_options": plan.earlier_options,
            "games": [
                {"game": play.game, "treatments": len(play.treatments)}
                | {"sheet": sheet_form(plan, play, self.parameters.get("edition"))}
                for play in plan.games
            ],
            "places": [place for _, place in plan.places],
            **games["for_codes"],
        }
        stated = self._stated(audience)
        python = ".".join(platform.python_version_tuple()[:2])
        code = script(audience == "slides", bool(codes))
        return page(
            "slides.html" if audience == "slides" else "report.html",
            slides=slides_of(blocks) if audience == "slides" else [],
            plan=plan,
            title=tr(plan.title) if plan else self.source.path.stem,
            audience=audience,
            sections=[(for_teacher, [block.html for block in group]) for for_teacher, group in sections],
            codes=codes,
            parameters={
                name: tr(WITHHELD) if value is WITHHELD else value
                for name, value in stated.items()
                if value != "" and name != "saves"
            },
            command=self._command(stated, audience),
            with_saves=bool(stated.get("saves")),
            fingerprints=self.files | games["fingerprints"],
            version=__version__,
            versions={"Python": python} | {name: version(name) for name in LIBRARIES},
            plotly=Markup(get_plotlyjs()),
            script=code,
            script_words=script_words(code),
        )

    def data(self, audience: Audience = "teacher") -> list[DataFile]:
        """The tables behind the charts that this version shows."""
        blocks = list(self._blocks(audience))
        if audience == "slides":
            shown = [part for slide in slides_of(blocks) for part in slide.parts]
            blocks = [block for block in blocks if block.html in shown]
        return [block.about["file"] for block in blocks if "file" in block.about]

    def _stated(self, audience: Audience) -> dict[str, Any]:
        """The parameters, as far as the page may give them away."""
        stated = dict(self.parameters)
        for name, value in self.parameters.items():
            if not (value and isinstance(value, str)):
                continue
            if name in PATHS:
                # Where a file lay is no part of the result, and a folder's name may be somebody's.
                stated[name] = "FOLDER" if name == "saves" else Path(value).name
            elif audience != "teacher" and self.source.has_plan and name in self.source.own_defaults:
                # A lesson's own text, such as ballots, may hold single opinions. Only totals are projected.
                stated[name] = WITHHELD
        return stated

    def _command(self, stated: Mapping[str, Any], audience: Audience) -> str:
        """What follows the program's name in the command that makes this report again."""
        source = self.source
        words = ["report", str(source.plan.number) if source.path in lesson_paths() else source.path.name]
        for name, value in stated.items():
            if self.parameters[name] != source.defaults[name]:
                text = name.upper() if value is WITHHELD else str(value)
                words += [f"--{name}", text] if name in PATHS else ["-p", name, text]
        if audience != "teacher":
            words += ["--for", audience]
        if self.language != ENGLISH:
            words += ["--language", self.language]
        return " ".join(map(for_any_shell, [*words, "-o", "again.html"]))

    def _blocks(self, audience: Audience) -> Iterator[Block]:
        # Numbered as shown, so that the students' version is the same whether or not the teacher's cells ran.
        numbers = count(1)
        appendix, is_second_day = [], False
        for cell, outputs in self.cells:
            if "notebook" in cell.tags or ("teacher" in cell.tags and audience != "teacher"):
                continue
            if "second-day" in cell.tags and not is_second_day:
                is_second_day = True
                text = tr(SECOND_DAY)
                yield Block(markdown(text), (), {"kind": "prose", "text": text, "begins_second_day": True})
            if cell.kind == "markdown":
                text = translated_markdown(cell.text, for_the_teacher if "teacher" in cell.tags else tr)
                yield Block(markdown(text), cell.tags, {"kind": "prose", "text": text})
            for output in outputs:
                data = output.get("data", {})
                about = _about_chart(data[PLOTLY]) if PLOTLY in data else data.get(OURS, {})
                is_private = about.get("kind") in PRIVATE
                number = next(numbers) if PLOTLY in data or TABLE in data else 0
                if file := _data_of(data, number):
                    about = about | {"file": file}
                with in_language(ENGLISH if "teacher" in cell.tags else None):
                    html = _output_html(output, number, file)
                if html and (audience == "teacher" or not is_private):
                    block = Block(html, ("teacher",) if is_private else cell.tags, about)
                    if about.get("kind") == "answers":
                        appendix.append(block)
                    else:
                        yield block
        yield from appendix


def _data_of(data: Mapping[str, Any], number: int) -> DataFile | None:
    return data_file(number, **data[TABLE]) if data.get(TABLE, {}).get("table") else None


def _output_html(output: Mapping[str, Any], number: int, file: DataFile | None) -> Markup:
    """Warnings and progress bars are left out, since they differ from run to run."""
    data = output.get("data", {})
    if output.get("name") == "stdout":
        return Markup("<pre>{}</pre>").format(output["text"])
    download = Markup(page("download.html", file=file) if file else "")
    if PLOTLY in data:
        return _chart_html(data[PLOTLY], f"chart-{number}", download)
    if "application/vnd.jupyter.widget-view+json" in data:
        return Markup('<p class="whose">{}</p>').format(tr(WIDGET))
    if html := data.get("text/html") or data.get("image/svg+xml"):
        return Markup('<div class="output">{}{}</div>').format(Markup(html), download)
    if "text/markdown" in data:
        return markdown(data["text/markdown"])
    if "image/png" in data:
        return Markup('<img alt="{}" src="data:image/png;base64,{}">').format(
            tr("A picture"), data["image/png"].strip()
        )
    return Markup("<pre>{}</pre>").format(data["text/plain"]) if "text/plain" in data else Markup("")


def _about_chart(figure: Mapping[str, Any]) -> dict[str, Any]:
    layout = figure.get("layout", {})
    meta = layout["meta"] if isinstance(layout.get("meta"), dict) else {}
    summary = meta.get("summary", "")
    return {"kind": "chart", "summary": summary, "caption": meta.get("caption", summary)}


def _chart_html(figure: Mapping[str, Any], name: str, download: Markup) -> Markup:
    layout = figure.get("layout", {})
    if isinstance(meta := layout.get("meta"), dict):  # The download has the table already.
        layout = layout | {"meta": {key: meta[key] for key in meta if key != "table"}}
    # With every "<" written as an escape, no text in a chart can close the script that holds it.
    drawn = json.dumps({"data": figure["data"], "layout": layout}, separators=(",", ":"))
    content = Markup(drawn.replace("<", "\\u003c"))
    return Markup(page("chart.html", name=name, figure=content, download=download, **_about_chart(figure)))
