import json
from html import escape
from pathlib import Path

import plotly.io
import plotly.offline
import pytest

import boardlab as bl
from boardlab.charts.words import as_typed
from boardlab.drawing import board_svg, dice_svg
from boardlab.language import in_language
from tests.charts.test_captions_and_tables import EXAMPLES, compared, runs
from tests.charts.toy import AWKWARD, TOY, on_sixes
from tests.spanish import english_in

pytestmark = pytest.mark.slow


def with_awkward_names():
    match, numbers = on_sixes(AWKWARD), dict.fromkeys(AWKWARD, 3)
    compared = bl.compare(TOY, ["random"] * 2, variants={"A": {}} | {name: {} for name in AWKWARD}, games=3)
    return [
        bl.charts.wealth(match),
        bl.charts.wealth(compared),
        bl.charts.network(match),
        bl.charts.review(bl.review(match, games=4)),
        bl.charts.wins(compared),
        bl.charts.comparison(compared),
        bl.charts.gain_and_cost(compared),
        bl.charts.outcomes(compared),
        bl.charts.counting_rules([AWKWARD]),
        bl.charts.power(8, numbers),
        bl.charts.lorenz({name: [1, 2] for name in AWKWARD}),
        bl.charts.tax_rates({name: [(0, 0.1)] for name in AWKWARD}),
        bl.charts.bars(numbers, title=" ".join(AWKWARD), unit="$"),
        bl.charts.curves({name: {1: 1, 2: 2} for name in AWKWARD}),
    ]


@pytest.fixture(scope="module")
def figures():
    return with_awkward_names()


def test_charts_are_repeatable_and_small_and_their_summaries_keep_names_as_typed(figures):
    for figure, again in zip(figures, with_awkward_names(), strict=True):
        assert figure.to_json() == again.to_json()
        assert len(json.dumps(figure.layout.template.to_plotly_json())) < 100
        assert AWKWARD[0] in bl.charts.summary(figure)


@pytest.mark.browser
def test_names_show_as_typed_and_inside_the_chart(page, figures):
    charts = [plotly.io.to_html(figure, full_html=False, include_plotlyjs=False) for figure in figures]
    page.set_content(
        f"<script>{plotly.offline.get_plotlyjs()}</script><div style='width:700px'>{''.join(charts)}"
    )
    page.wait_for_function(f"document.querySelectorAll('.gtitle').length === {len(figures)}")
    shown = page.evaluate(
        """[...document.querySelectorAll('.js-plotly-plot')].map(chart => {
            const frame = chart.getBoundingClientRect(), texts = [...chart.querySelectorAll('text')];
            const spills = text => {
                const box = text.getBoundingClientRect();
                return box.width && (box.left < frame.left - 1 || box.right > frame.right + 1);
            };
            const words = text => text.textContent;
            return [texts.map(words).join(), texts.filter(spills).map(words)];
        })"""
    )
    for words, spilt in shown:
        assert [name for name in AWKWARD if name not in words] == []
        assert spilt == []
    assert page.errors == page.outside == []


def texts_of(part, is_read=False):
    """All that a reader can meet in a figure: what is drawn, what a pointer shows, and what goes under it."""
    if isinstance(part, dict):
        keys = {"text", "name", "hovertext", "hovertemplate", "ticktext", "meta"}
        hidden = {"name"} if part.get("showlegend") is False else set()
        return [text for key in part.keys() - hidden for text in texts_of(part[key], is_read or key in keys)]
    if isinstance(part, list):
        return [text for item in part for text in texts_of(item, is_read)]
    return [as_typed(part)] if is_read and isinstance(part, str) else []


def as_html(chart):
    if hasattr(chart, "html"):
        return chart.html + "".join(f"<p>{cell}" for cell in chart.table[0])
    return "".join(f"<p>{escape(text)}" for text in texts_of(json.loads(chart.to_json())))


MORE = {
    "overlay": lambda: bl.charts.wealth(runs(), matches=[on_sixes(), on_sixes()]),
    "players": lambda: bl.charts.wealth(runs()),
    "changed flows": lambda: bl.charts.flows(compared("Grant")),
    "mean network": lambda: bl.charts.network(runs()),
    "endings": lambda: bl.charts.outcomes(runs(), "out"),
    "grid": lambda: bl.charts.sweep(
        bl.sweep(TOY, ["random"] * 2, over={"grant": [0, 2], "toll": [True, False]}, games=3), "rounds"
    ),
}
# The toy game and the examples' own labels have no catalog, and players such as "random 1" keep their names.
UNTRANSLATED = "Toy Pig coins Coins Grant grant toll Toll Idle Standard Rent Work Start Bank Food Big Small"
OWN_WORDS = [*UNTRANSLATED.split(), "Ana has 1.", "is promoted", "random"]


@pytest.mark.parametrize("name", [*EXAMPLES, *MORE])
def test_a_chart_in_spanish_has_no_english(name):
    draw = (EXAMPLES | MORE)[name]
    with in_language("es"):
        assert english_in(as_html(draw()), OWN_WORDS) == []


def test_a_match_in_spanish_is_drawn_in_spanish_and_its_players_keep_their_names():
    names = ["Wealth", "Round"]
    match = bl.start("yes_we_can", names, seed=1, language="es")
    while match.frame.round < 3:
        match.let_bot_answer(match.question)
    charts = bl.charts.wealth(match), bl.charts.flows([match]), bl.charts.network(match, bank=True)
    assert [line.name for line in charts[0].data] == names
    assert {*names, "Gobierno"} <= set(texts_of(json.loads(charts[2].to_json())))
    pages = [*map(as_html, charts), as_html(bl.charts.heat_map(match)), match._repr_html_()]
    pages.append(as_html(bl.charts.review(bl.review(match, games=2))))
    with in_language("es"):
        pages += board_svg(match.board), dice_svg([1, 2])
    assert english_in("".join(pages), [*names, *match.game.bots]) == []
    assert english_in(as_html(bl.charts.wealth(on_sixes())), OWN_WORDS), "English is noticed."


def test_a_callers_labels_are_translated_when_drawn_and_none_is_lost():
    with in_language("es"):
        chart = bl.charts.bars({"Luck": {"Tax": 1, "Mine": 2}}, title="Wealth", x_title="Rule", unit="points")
        alike = bl.charts.bars({"Cell": 1, "Space": 2})
    assert chart.layout.title.text == "Riqueza"
    assert chart.layout.meta["table"] == [
        ["Grupo", "Regla", "Valor (puntos)"],
        ["Suerte", "Impuesto", 1],
        ["Suerte", "Mine", 2],
    ]
    assert alike.data[0].x == (1, 2)


@pytest.mark.parametrize("name", ["explore-a-board", "change-a-rule"])
def test_the_notebook_runs_small_and_holds_no_outputs(name):
    text = (Path(__file__).parents[2] / "notebooks" / f"{name}.ipynb").read_text(encoding="utf-8")
    parameters, *cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    assert parameters["metadata"]["tags"] == ["parameters"]
    names = {"games": 10, "seed": 1}
    for cell in cells:
        assert cell["outputs"] == []
        exec("".join(cell["source"]), names)
    assert names["runs"].games == 10
