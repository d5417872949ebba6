import networkx as nx
import pandas as pd
import plotly.graph_objects as go
import pytest
from pytest import approx

import boardlab as bl
from boardlab.charts import summary
from tests.charts.toy import named


def test_a_lorenz_curve_is_named_with_its_gini():
    curves = named(figure := bl.charts.lorenz({"Before": [0, 0, 0, 1], "After": [1, 1]}))
    assert curves["Before (Gini 0.75)"].y == (0, 0, 0, 0, 1)
    assert "After (Gini 0.00): the poorer half holds 50%" in summary(figure)


def test_a_lorenz_curve_of_many_people_is_thinned_and_keeps_its_ends():
    curve = bl.charts.lorenz(range(5000)).data[1]
    assert (curve.y[0], curve.y[-1], len(curve.y) < 250) == (0, 1, True)


def test_the_average_rate_trails_the_marginal_one():
    marginal, average = bl.charts.tax_rates([(0, 0.1), (100, 0.5), (900, 0.9)], up_to=200).data
    assert (marginal.x, marginal.y) == ((0, 100, 200), (0.1, 0.5, 0.5))
    assert (average.y[0], average.y[-1]) == approx((0.1, 0.3))


def test_counting_rules_star_every_tied_winner_and_say_when_there_is_none():
    figure = bl.charts.counting_rules(dict.fromkeys(map(tuple, ("ABC", "BCA", "CAB")), 1))
    stars = {rule: sum("★" in text for text in bars.text) for rule, bars in named(figure).items()}
    assert (stars["Plurality"], stars["Condorcet"]) == (3, 0)
    assert "Condorcet: no winner." in summary(figure)


def test_power_is_set_beside_weight():
    bars = named(figure := bl.charts.power(6, {"Big": 4, "Mid": 3, "Small": 3, "Tiny": 1}))
    assert bars["Share of the votes"].x == approx([4 / 11, 3 / 11, 3 / 11, 1 / 11])
    assert bars["Banzhaf power"].x == approx([1 / 3, 1 / 3, 1 / 3, 0])
    assert "Tiny (1) can never decide" in summary(figure)


def test_a_heat_map_is_the_board_with_its_odds_and_a_plain_title():
    match = bl.start("pig", ["Ana", "Ben"])
    picture = bl.charts.heat_map(match, {10: 0.75, 20: 0.25}, title="<b>Al</b>")
    assert "<svg" in (html := picture._repr_html_())
    assert "<b>Al" not in html
    assert "2 of the 11 cells" in summary(picture)
    assert "(75.0%)" in summary(picture)


def test_a_heat_map_of_a_board_with_no_one_long_run_says_how_to_give_a_start():
    with pytest.raises(bl.BadSetup, match=r"heat_map\(board, landing_odds\(board, start="):
        bl.charts.heat_map(bl.start("bootstraps", ["Ana"]))


def test_a_network_of_your_own_counts_in_its_unit():
    gifts = nx.DiGraph(asset="apples", one="apple")
    gifts.add_weighted_edges_from([("A", "B", 1), ("B", "C", 2)])
    assert "B paid 2 apples to C and A paid 1 apple to B" in summary(bl.charts.network(gifts))


def test_a_heat_map_takes_anybodys_graph():
    ring = nx.DiGraph()
    nx.add_cycle(ring, "abcdefgh", kind="step")
    assert "each with a chance of 12.5%" in summary(bl.charts.heat_map(ring))
    assert dict(ring.nodes["a"]) == {}


@pytest.mark.parametrize("chart", [bl.charts.bars, bl.charts.curves])
def test_a_table_and_a_dict_give_the_same_chart(chart):
    table = pd.DataFrame({"age": [1, 2, 1], "who": list("AAB"), "pay": [3, 5, 4], "low": 2, "high": 6})
    given = {"A": {1: (3, 2, 6), 2: (5, 2, 6)}, "B": {1: (4, 2, 6)}}
    titles = {"x_title": "age", "y_title": "pay"}
    assert chart(table, x="age", y="pay", by="who", low="low", high="high", **titles) == chart(
        given, **titles
    )


def test_summaries_give_the_numbers_in_their_unit():
    assert summary(bl.charts.bars({"Rent": (-1200, -1500, -900)}, title="Costs", unit="$")) == (
        "Costs. Rent −\u2060$1,200 (−\u2060$1,500 to −\u2060$900)."
    )
    assert summary(bl.charts.curves(pd.Series({3: 0.2, 1: 0.1, 2: 0.5}), title="Luck?", unit="%")) == (
        "Luck? The line goes from 10% at 1 to 20% at 3, with a peak of 50% at 2."
    )


def test_a_summary_keeps_labels_with_commas_apart_and_names_the_bottom_axis():
    assert summary(bl.charts.bars({"Calm, rich": 1, "Calm": 2}, title="Who")) == "Who. Calm, rich 1; Calm 2."
    assert bl.charts.curves({1: 2}, y_title="Pay").layout.title.text == "Pay"
    assert "from 2 when “Round” is 1" in summary(bl.charts.curves({1: 2, 2: 3}, x_title="Round"))


def test_a_table_of_means_and_intervals_needs_only_its_labels():
    table = pd.DataFrame({"bot": ["calm"], "mean": [2], "low": [1], "high": [4], "games": [50]})
    assert summary(bl.charts.bars(table, x="bot", title="Pay")) == "Pay. calm 2 (1 to 4)."


def test_a_figure_of_ones_own_gets_a_summary_and_the_style():
    own = go.Figure(go.Bar(y=[1], name="Ana"), {"title": "<b>Pay</b>", "xaxis": {"title": "Year"}})
    assert summary(own) == "Chart: Pay. It shows Ana."
    copy = bl.charts.styled(own, "Ana has 1.")
    assert (summary(copy), copy.layout.xaxis.title.text, own.layout.meta) == ("Ana has 1.", "Year", None)
    assert len(copy.to_json()) < len(own.to_json()) / 3


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: bl.charts.bars({}), "empty"),
        (lambda: bl.charts.bars([1, 2]), "must be a dict"),
        (lambda: bl.charts.bars({"a": float("nan")}), "finite number"),
        (lambda: bl.charts.bars({"a": (5, 1, 2)}), "lie in its interval"),
        (lambda: bl.charts.bars(dict.fromkeys(range(500), 1)), "too many"),
        (lambda: bl.charts.curves(pd.DataFrame({"pay": [1]}), y="pya"), "Did you mean 'pay'"),
        (lambda: bl.charts.curves(pd.DataFrame({"age": [1, 1], "pay": 2}), x="age"), "more than one value"),
        (lambda: bl.charts.lorenz([1, -1]), "at least 0"),
        (lambda: bl.charts.tax_rates([(0, 0.1)], up_to=0), "above 0"),
        (lambda: bl.charts.counting_rules({}), "empty"),
        (lambda: bl.charts.power(9, [1, 2]), "quota"),
        (lambda: bl.charts.heat_map("pig"), "needs a board"),
        (lambda: bl.charts.heat_map(bl.start("pig", ["A", "B"]), {7: 1}), "Unknown cell 7"),
        (lambda: summary("chart"), "needs a chart"),
    ],
)
def test_bad_input_names_its_cause(draw, cause):
    with pytest.raises(bl.BadSetup, match=cause):
        draw()
