import pandas as pd
import pytest

import boardlab as bl
from tests.analysis.toys import HARVEST

FARMERS = ["random"] * 3


def with_and_without(games=200, **policy):
    return bl.compare(
        HARVEST, FARMERS, variants={"without": {}, "with": {"house_rules": policy}}, games=games
    )


def test_each_variant_is_the_simulation_that_it_would_be_alone():
    runs = with_and_without(subsidy=2)
    alone = bl.simulate(HARVEST, FARMERS, games=200, house_rules={"subsidy": 2})
    for together, own in [
        (runs.results, alone.results),
        (runs.flows, alone.flows),
        (runs.details, alone.details),
        (runs.levels(), alone.summary()),
        (runs.trajectories(), alone.trajectories()),
    ]:
        part = together.query("variant == 'with'").drop(columns="variant").reset_index(drop=True)
        pd.testing.assert_frame_equal(part, own)
    assert runs.match(7, variant="with").holdings == alone.match(7).holdings != runs.match(7).holdings


def test_under_the_same_luck_a_sure_effect_is_measured_exactly():
    summary = with_and_without(subsidy=2).summary(measures=["money"])
    assert " ".join(summary.columns) == "variant player measure mean low high"
    assert list(summary["variant"]) == ["with"] * 3
    assert summary[["mean", "low", "high"]].to_numpy() == pytest.approx(2)


def test_a_rule_that_changed_no_winner_yet_still_might():
    variants = {"rich": {"house_rules": {"subsidy": 20}}, "richer": {"house_rules": {"subsidy": 30}}}
    row = bl.compare(HARVEST, FARMERS, variants=variants, games=20).summary("all", "won").iloc[0]
    assert row["low"] < row["mean"] == 0 < row["high"]


def test_changing_nothing_makes_no_difference_at_all():
    assert not with_and_without(subsidy=0).summary()[["mean", "low", "high"]].to_numpy().any()


def test_a_policy_costs_what_the_bank_pays_for_it():
    costs = with_and_without(subsidy=2, tithe=1).costs()
    assert costs.to_numpy().tolist() == [["with", "subsidy", "money", 6, 6, 6]]


def test_knock_on_costs_add_up_to_what_the_players_gain():
    variants = {"none": {}, "income": {"house_rules": {"basic_income": True}}}
    runs = bl.compare("bootstraps", ["careful"] * 4, variants=variants, games=50)
    assert list(runs.costs()["reason"]) == ["basic_income"]
    gain = runs.summary("all", "money")["mean"][0]
    assert runs.costs(knock_on=True).query("asset == 'money'")["mean"].sum() == pytest.approx(4 * gain)


def test_a_variants_house_rules_go_on_top_of_the_shared_ones():
    variants = {1: {}, 2: {"house_rules": {"subsidy": 2}}}
    runs = bl.compare(
        HARVEST, iter(FARMERS), variants=variants, house_rules={"subsidy": 1, "tithe": 1}, games=1
    )
    assert vars(runs.variants[2].box.house_rules) == {"subsidy": 2, "tithe": 1}


def test_other_bots_are_matched_by_seat():
    variants = {"random": {}, "three": {"bots": ["hold_at_20", "random", "random"]}}
    summary = bl.compare("pig", ["random"] * 2, variants=variants, games=60).summary(measures="won")
    assert list(summary["player"]) == ["hold_at_20 1", "random 1"]
    assert summary["low"][0] > 0 > summary["high"][1]


def test_a_label_stays_text_on_the_page():
    runs = bl.compare(HARVEST, FARMERS, variants={"<b>": {}, "<i>": {"house_rules": {"subsidy": 1}}}, games=9)
    page = runs._repr_html_()
    assert "&lt;b&gt;" in page and "<b>" not in page and "<i>" not in page
    assert "+1.00 (no variation)" in repr(runs)


@pytest.mark.parametrize(
    ("variants", "message"),
    [
        ({}, "at least two"),
        ({"only": {}}, "at least two"),
        ([{}, {}], "at least two"),
        ({"a": {}, None: {}}, "label must be"),
        ({"a": {}, "b": "subsidy"}, "variant 'b': It must be a dict"),
        ({"a": {}, "b": {"house_rule": {}}}, "variant 'b'.*Did you mean 'house_rules'"),
        ({"a": {}, "b": {"subsidy": 1}}, "'subsidy' is a house rule. Write"),
        ({"a": {}, "b": {"house_rules": {"subsidie": 1}}}, "Did you mean 'subsidy'"),
        ({"a": {}, "b": {"house_rules": {"subsidy": -1}}}, "whole number"),
        ({"a": {}, "b": {"bots": []}}, "takes 1 to 8"),
        ({"a": {}, "b": {"edition": "no such edition.toml"}}, "no such edition"),
    ],
)
def test_a_bad_variant_is_refused_before_any_play(variants, message):
    with pytest.raises(bl.BoardlabError, match=message):
        bl.compare(HARVEST, FARMERS, variants=variants, progress=lambda *_: pytest.fail("A game was played."))


def test_an_unknown_variant_cannot_be_reopened():
    with pytest.raises(bl.BadSetup, match="Did you mean 'with'"):
        with_and_without(games=1, subsidy=1).match(0, variant="wiht")


def test_a_rule_that_is_paid_under_another_name_is_not_free():
    richer = {"house_rules": {"starting_money": 15, "basic_income": 1}}
    variants = {"none": {}, "richer": richer, "longer": {"house_rules": {"rounds": 12}}}
    runs = bl.compare("bootstraps", ["careful"] * 4, variants=variants, games=20)
    costs = runs.costs().set_index("reason")["mean"]
    assert list(costs.index) == ["basic_income", "setup"]
    assert costs["setup"] == 4 * 5
    chart = bl.charts.gain_and_cost(runs, "money")
    every_line = runs.costs(knock_on=True).query("variant == 'longer' and asset == 'money'")["mean"].sum()
    assert [dot.x[0] for dot in chart.data] == pytest.approx([costs.sum(), every_line])
    assert bl.charts.summary(chart).count("counting all that the bank pays") == 1
