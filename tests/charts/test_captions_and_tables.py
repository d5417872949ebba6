import json
import re
from functools import cache

import networkx as nx
import plotly.graph_objects as go
import pytest

import boardlab as bl
from boardlab import charts
from boardlab.charts.words import setting_title
from tests.charts.toy import TOY, on_sixes

GRANT, IDLE = {"house_rules": {"grant": 2}}, {"house_rules": {"cap": 1}}


@cache
def compared(*names):
    variants = {"Standard": {}} | {name: GRANT if "Grant" in name else IDLE for name in names}
    return bl.compare(TOY, ["random"] * 2, variants=variants, games=60)


def runs():
    return compared("Grant").first


def about_to_win_at_pig():
    match = bl.start("pig", ["Ana"], ["hold_at_20"], dice=[6] * 17, seed=1)
    for _ in range(16):
        match.answer("roll")
    return match


def ring():
    return nx.cycle_graph(8, nx.DiGraph)


def table(chart):
    return chart.table if hasattr(chart, "table") else chart.layout.meta["table"]


EXAMPLES = {
    "bars": lambda: charts.bars({"Rent": 3, "Food": 1}),
    "comparison": lambda: charts.comparison(compared("Grant", "Idle")),
    "counting_rules": lambda: charts.counting_rules(
        [tuple(order) for order in ["ABC"] * 4 + ["BCA"] * 3 + ["CBA"] * 2]
    ),
    "curves": lambda: charts.curves({1: 2, 2: 3}, x_title="Round"),
    "flows": lambda: charts.flows(on_sixes()),
    "gain_and_cost": lambda: charts.gain_and_cost(compared("Grant")),
    "heat_map": lambda: charts.heat_map(ring()),
    "lorenz": lambda: charts.lorenz([1, 3]),
    "network": lambda: charts.network(on_sixes()),
    "odds": lambda: charts.odds(bl.odds(about_to_win_at_pig(), games=30)),
    "outcomes": lambda: charts.outcomes(runs()),
    "power": lambda: charts.power(3, {"Big": 3, "Small": 1}),
    "review": lambda: charts.review(bl.review(on_sixes(), games=4)),
    "styled": lambda: charts.styled(go.Figure(go.Bar(x=["Ana"], y=[1])), "Ana has 1."),
    "sweep": lambda: charts.sweep(bl.sweep(TOY, ["random"] * 2, over={"grant": [0, 2]}, games=9), "coins"),
    "tax_rates": lambda: charts.tax_rates([(0, 0.1), (100, 0.3)], 200),
    "tournament": lambda: charts.tournament(bl.tournament("pig", ["random", "hold_at_20"], games=9)),
    "trajectory": lambda: charts.trajectory(compared("Grant"), "coins"),
    "votes": lambda: charts.votes(bl.start("politraces", bots=["random"] * 3, seed=1)),
    "wealth": lambda: charts.wealth(on_sixes()),
    "wins": lambda: charts.wins(compared("Grant")),
}
NOT_CHARTS = {"caption", "lines", "summary"}


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(charts.__all__) - NOT_CHARTS))
def test_every_chart_has_one_plain_sentence(name):
    caption = charts.caption(EXAMPLES[name]())
    assert re.fullmatch(r"[^a-z].*\.", caption)
    assert not re.search(r"[.?!] |\b(seats?|intervals?|median|mean|variants?|nan)\b|[+−]\d", caption)
    assert len(caption.split()) <= 30


@pytest.mark.parametrize("name", sorted(set(charts.__all__) - NOT_CHARTS))
def test_every_chart_has_a_table_with_headings(name):
    headings, *rows = table(EXAMPLES[name]())
    assert len(set(headings)) == len(headings)
    assert all(heading[0].isupper() for heading in headings)
    assert {len(row) for row in rows} == {len(headings)}
    assert json.loads(json.dumps(rows, allow_nan=False)) == rows


def test_a_table_holds_the_numbers_that_are_drawn_with_their_units():
    assert table(charts.bars({"A": (0.07, 0, 0.5)}, unit="%", x_title="Who", y_title="Wins")) == [
        ["Who", "Wins (%)", "Wins (%), low estimate", "Wins (%), high estimate"],
        ["A", 7, 0, 50],
    ]
    assert table(charts.curves({"<b>": {2: 5, 1: 3}}, unit="$")) == [
        ["Group", "Label", "Value ($)"],
        ["<b>", 1, 3],
        ["<b>", 2, 5],
    ]
    assert ["Rent", "Paid to Bank", 12] in table(charts.flows(on_sixes()))
    assert ["Table 1", "Ana", 3, 22, None, None] in table(charts.wealth(runs(), matches=[on_sixes()]))
    spread = {
        start: share / 100 for _, start, _, share, *_ in table(charts.outcomes(runs(), "coins"))[1:] if share
    }
    assert spread == pytest.approx(runs().results.coins.value_counts(normalize=True).to_dict())
    change = compared("Grant").summary("all", "won").iloc[0]
    expected = [100 * change[part] for part in ("mean", "low", "high")]
    assert table(charts.comparison(compared("Grant")))[1][3:6] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (EXAMPLES["bars"], "The value is highest for “Rent” (3) and lowest for “Food” (1)."),
        (lambda: charts.bars({"A": 3, "B": 3, "C": 1}), "highest for “A” and “B” (3)"),
        (lambda: charts.bars({"A": 3, "B": 3}), "The value is 3 for every bar."),
        (lambda: charts.bars({"A": (3, 1, 5), "B": (2, 0, 4)}), "(2), but that gap may be luck."),
        (lambda: charts.bars({"A": (3, 2.6, 4), "B": (2, 0, 2.4)}), "for “B” (2)."),
        (lambda: charts.bars({"A": 1}, caption="Mine."), "Mine."),
        (lambda: charts.curves({1: 1}, caption="Mine."), "Mine."),
        (EXAMPLES["curves"], "As “Round” goes from 1 to 2, the line rises from 2 to 3."),
        (lambda: charts.curves({2: 1, 1: 4}), "the line falls from 4 to 1."),
        (lambda: charts.curves({1: 2, 2: 2}), "the line stays at 2."),
        (lambda: charts.curves({1: 2, 2: 5, 3: 2}), "starts at 2, reaches a high of 5, and ends at 2."),
        (lambda: charts.curves({"A": {2: 1, 1: 9}, "B": {1: 0, 2: 4}}), "end highest for “B” (4)"),
        (lambda: charts.comparison(compared("Idle")), "“Idle” makes no clear difference to the chance"),
        (lambda: charts.comparison(compared("Grant", "Grant too")), "One of the biggest clear changes"),
        (EXAMPLES["comparison"], "The only clear change comes with “Grant”"),
        (EXAMPLES["gain_and_cost"], "at a cost of 12 coins per game."),
        (EXAMPLES["counting_rules"], "with the same ballots, “A” and “B” can each win."),
        (lambda: charts.counting_rules([("A", "B")]), "“A” wins under all five ways"),
        (EXAMPLES["flows"], "got the most from “Work” and paid the most for “Rent”."),
        (lambda: charts.flows(compared("Grant")), "leaves the players 12 coins better off per game."),
        (lambda: charts.flows(compared("Idle")), "no rule clearly changes"),
        (EXAMPLES["heat_map"], "8 spaces tie"),
        (EXAMPLES["lorenz"], "The poorer half holds 25% of the total."),
        (EXAMPLES["network"], "Ana paid Ben a total of 3 coins, tied for the most"),
        (EXAMPLES["odds"], "“Hold” gives the best chance to win: 100%."),
        (EXAMPLES["power"], "“Big” has 75% of the votes but 100% of the power"),
        (lambda: charts.power(2, [1, 1, 1]), "about the same as their share of the votes."),
        (EXAMPLES["tax_rates"], "tax takes 20% of the whole, and 30% of the last bit earned."),
        (lambda: charts.wealth(on_sixes(), 0), "No turn has been played yet."),
        (lambda: charts.wealth(on_sixes(), 2), "Ana has the most (13 coins) and Ben the least (11 coins)."),
        (lambda: charts.wealth(on_sixes(), 3), "After turn 2, everybody has 14 coins."),
        (lambda: charts.wealth(runs(), matches=[on_sixes()]), "2 of 2 players ended with more wealth"),
    ],
)
def test_a_caption_is_true_in_a_tie_and_when_nothing_is_clear(draw, expected):
    assert expected in charts.caption(draw())


def test_a_change_is_told_by_the_levels_before_and_after():
    before, after = (each.results.won.mean() for each in compared("Grant").variants.values())
    assert charts.caption(charts.comparison(compared("Grant"))) == (
        f"With “Grant”, the chance to win rises from {before:.0%} to {after:.0%}."
    )


def test_a_caption_that_is_not_text_is_refused():
    with pytest.raises(bl.BadSetup, match="caption must be a sentence"):
        charts.bars({"A": 1}, caption=3)


def test_a_typical_player_has_the_median_that_pandas_gives():
    played = bl.simulate("yes_we_can", ["planner", "one_die"], games=20)
    lines = {line.name: line.y[-1] for line in charts.trajectory(played, "money").data}
    medians = played.results.groupby("player").money.median()
    assert {name: lines[name] for name in medians.index} == dict(medians)


def test_a_caption_names_the_setting_and_a_wealth_that_has_no_unit():
    swept = bl.sweep("yes_we_can", ["planner"] * 2, over={"sums.start": [9_000, 20_000]}, games=3)
    assert "Where “Sums: start” is 20,000, " in charts.sweep(swept).layout.meta["caption"]
    match = bl.start("politraces", bots=["random"] * 3, seed=1, house_rules={"rounds": 2})
    assert re.search(r"the most \(\d+ in wealth\)", charts.wealth(match).layout.meta["caption"])
    assert setting_title("tax_tables.flat_rate.brackets.0.percent") == "Flat rate, bracket 1: percent"
