"""Labels as Chromium draws them: in a notebook or a report, and on a table's screen, down to a phone's."""

import json
from pathlib import Path

import pytest
from plotly.offline import get_plotlyjs

import boardlab as bl
from boardlab.charts.reviews import review_figures
from boardlab.charts.style import as_json
from boardlab.language import in_language, language_codes
from boardlab.screens.controller import WHOLE_TABLE
from boardlab.screens.game import GameController
from boardlab.screens.markup import plot
from tests.panels.layouts import CHROMEBOOK, PHONE, bare_page

pytestmark = [pytest.mark.slow, pytest.mark.browser]

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
DRAW = """async ([figures, width]) => {
    const sheet = document.body.appendChild(Object.assign(document.createElement("div"), { id: "sheet" }));
    sheet.style.width = `${width}px`;
    for (const { data, layout } of figures) {
        await Plotly.newPlot(sheet.appendChild(document.createElement("div")), data, { ...layout, width });
    }
}"""
IS_DRAWN = """([selector, top]) => {
    const box = document.querySelector(selector);
    return box?.layout && box.layout.width === box.clientWidth && box.layout.yaxis.range[1] === top;
}"""


def test_no_label_covers_a_line_or_another_label_in_any_language(page, monkeypatch):
    monkeypatch.setattr("boardlab.analysis.reviewing.MOST_FUTURES", 40)
    games = ("bootstraps", "yes_we_can", "politraces")
    matches = [bl.start(game, bots=["random"] * 4, seed=2) for game in games]
    short = bl.start("bootstraps", bots=["random"] * 3, seed=2, house_rules={"rounds": 3})
    variants = {"Standard": {}, "Basic income": {"house_rules": {"basic_income": True}}}
    compared = bl.compare("bootstraps", ["careful"] * 3, variants=variants, games=20)
    show = bare_page(page)
    page.add_script_tag(content=get_plotlyjs())

    def check(selector, least):
        assert page.locator(f"{selector} .annotation-arrow-g").count() >= least
        assert page.locator(selector).evaluate_all(FAULTS) == []

    def check_screen(regions, selector, figure, least=1):
        show(regions)
        page.wait_for_function(IS_DRAWN, arg=[selector, figure["layout"]["yaxis"]["range"][1]])
        check(selector, least)

    for language in language_codes():
        with in_language(language):
            charts = [*map(bl.charts.wealth, matches), bl.charts.review(bl.review(short))]
            charts.append(bl.charts.gain_and_cost(compared))
            wins = as_json(bl.charts.wins)(compared)
            review = review_figures(short, short.players[:1])[short.players[0]]
        for width in (700, 1100):
            page.evaluate(DRAW, [[json.loads(chart.to_json()) for chart in charts], width])
            check("#sheet > div", least=8)
            page.evaluate("document.getElementById('sheet').remove()")
        for size in (PHONE, CHROMEBOOK):
            page.set_viewport_size(size)
            for match in matches if size == PHONE else matches[:1]:
                game = GameController(match, guided=False)
                game.language, display = language, game.display(WHOLE_TABLE)
                display.chart.enlarged, display.sheet = size == PHONE, ("", "")
                with in_language(language):
                    regions = game.render()
                check_screen(regions, ".bp-plot", json.loads(regions["figure"]))
        page.set_viewport_size(PHONE)
        check_screen({"page": plot(review), "cue": {"page": language}}, ".bp-figure", review)
        assert page.get_by_text("(1)").count() == 1
        check_screen({"page": plot(wins), "cue": {"page": "wins"}}, ".bp-figure", wins, least=0)
        assert page.locator(".bp-figure-heading").is_visible()
