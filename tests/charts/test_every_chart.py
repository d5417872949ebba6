import json
from pathlib import Path

import plotly.io
import plotly.offline
import pytest

import boardlab as bl
from tests.charts.toy import AWKWARD, TOY, on_sixes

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
