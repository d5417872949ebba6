import pandas as pd
import pytest
from pytest import approx

import boardlab as bl
from boardlab.charts import style, summary
from tests.charts.toy import TOY, labels, named, on_sixes

VARIANTS = {"Standard": {}, "Grant": {"house_rules": {"grant": 2}}, "Idle": {"house_rules": {"cap": 1}}}


@pytest.fixture(scope="module")
def compared():
    return bl.compare(TOY, ["random"] * 2, variants=VARIANTS, games=60)


@pytest.fixture(scope="module")
def runs(compared):
    return compared.variants["Standard"]


def by_rule(figure):
    rules = figure.layout.yaxis.ticktext
    return {
        name: {rule: amount for rule, amount in zip(rules, bars.x, strict=True) if amount}
        for name, bars in named(figure).items()
    }


def test_flows_add_up_the_ledger_by_rule_and_way():
    assert by_rule(bl.charts.flows(on_sixes())) == {
        "Paid to Bank": {"Rent": -12},
        "Received from Bank": {"Work": 36, "Start": 20},
        "Between players": {"Toll": 6},
    }


def test_a_simulations_flows_are_the_mean_of_its_matches():
    runs = bl.simulate(TOY, ["random"] * 2, games=4)
    assert by_rule(bl.charts.flows(runs)) == by_rule(bl.charts.flows([runs.match(game) for game in range(4)]))


def test_a_comparisons_flows_show_only_what_changed(compared):
    figure = bl.charts.flows(compared)
    assert (figure.layout.yaxis.ticktext, figure.data[0].x) == (("Grant: itself",), (12,))


def test_wins_carry_the_simulations_intervals(runs):
    bars, won = bl.charts.wins(runs).data[0], runs.summary(measures=["won"])
    assert bars.x == approx(list(won["mean"]))
    assert bars.error_x.array == approx(list(won["high"] - won["mean"]))


def test_a_histogram_counts_every_player_once_and_reaches_a_far_mark(runs):
    bars = bl.charts.outcomes(runs, "coins").data[0]
    shares = {coins: share for coins, share in zip(bars.x, bars.y, strict=True) if share}
    assert shares == approx(runs.results["coins"].value_counts(normalize=True).to_dict(), abs=1e-5)
    marked = bl.charts.outcomes(runs, "coins", {"Ana": 99})
    assert sum(marked.data[0].y) == approx(1, abs=1e-4)
    assert (labels(marked), marked.layout.xaxis.range[1] > 99) == (["Ana"], True)


def test_outcomes_in_words_get_bars():
    figure = bl.charts.outcomes(bl.simulate(TOY, ["random"] * 5, games=5), "out")
    assert (figure.layout.yaxis.ticktext, figure.data[0].x) == (("Still in", "Rent"), (0.8, 0.2))


def test_marks_on_a_measure_in_words_are_refused_as_a_series_too(runs):
    with pytest.raises(bl.BadSetup, match="marks need a measure that is a number"):
        bl.charts.outcomes(runs, "ending", pd.Series({"Ana": 12, "Ben": 3}))


def test_only_a_difference_that_leaves_out_zero_is_called_clear(compared):
    dots = named(figure := bl.charts.comparison(compared))
    assert dots["A clear change"].x == approx([100 * compared.summary("all", ["won"])["mean"][0]])
    assert (dots["A clear change"].y, dots["May be luck"].y) == ((0,), (1,))
    assert summary(figure).count("a clear rise") == 1


def test_where_somebody_always_wins_the_comparison_goes_by_player():
    variants = {"Even": {}, "Uneven": {"bots": ["hold_at_20", "random"]}}
    figure = bl.charts.comparison(bl.compare("pig", ["hold_at_20"] * 2, variants=variants, games=20))
    assert figure.layout.yaxis.ticktext == ("hold_at_20 1", "random 1")


def test_gain_is_drawn_against_the_policys_own_cost(compared):
    dots = named(bl.charts.gain_and_cost(compared, "coins"))
    assert (dots["Grant"].x, dots["Grant"].y) == ((12,), approx([6]))
    assert (dots["Idle"].x, dots["Idle"].marker.color) == ((0,), style.PAPER)
    assert named(bl.charts.gain_and_cost(compared, reasons=["rent"]))["Grant"].x == (0,)


def test_one_game_is_drawn_with_no_claim_to_be_clear():
    once = bl.compare(TOY, ["random"] * 2, variants=VARIANTS, games=1)
    for chart in (bl.charts.comparison, bl.charts.gain_and_cost, bl.charts.outcomes, bl.charts.trajectory):
        text = summary(chart(once, "coins"))
        assert "nan" not in text
        assert "clear" not in text


def test_the_network_leaves_out_the_bank_unless_nobody_else_is_paid():
    assert summary(bl.charts.network(on_sixes())).endswith(
        "Ana paid 3 coins to Ben and Ben paid 3 coins to Ana."
    )
    assert "coins to Ana" in summary(
        bl.charts.network(bl.start(TOY, ["Ana", "Ben"], house_rules={"toll": False}))
    )


def test_odds_grey_out_a_clearly_worse_answer_and_name_the_bot():
    match = bl.start("pig", ["Ana"], ["hold_at_20"], dice=[6] * 17, seed=1)
    for _ in range(16):
        match.answer("roll")
    figure = bl.charts.odds(bl.odds(match, games=100))
    assert figure.data[0].marker.color == (style.BLUE, style.FAINT)
    assert "“Hold” is clearly best. The bot “hold_at_20” played 100 futures" in summary(figure)


def test_a_review_tells_clear_swings_and_greys_out_larger_ones_that_are_not():
    table = pd.DataFrame(
        [
            (0, 0, 0.5, 0.0, 0.0, False, False, ""),
            (1, 1, 0.9, 0.4, 0.0, False, False, ""),
            (2, 2, 0.7, 0.0, -0.2, False, True, "Ana gambles."),
        ],
        columns=["turn", "round", "chance", "luck", "choice", "luck_clear", "choice_clear", "text"],
    ).assign(player="Ana", low=0.4, high=1.0)
    traces = named(figure := bl.charts.review(table))
    assert (traces["luck, noise"].y, traces["choice, clear"].y) == ((40,), (-20,))
    assert "luck, clear" not in traces
    assert "(1) A choice cut Ana's chance to win by 20 percentage points: Ana gambles." in summary(figure)
    assert bl.charts.caption(figure).startswith("The biggest clear swing came in round 2, when a choice cut")
    assert "No single roll or choice clearly" in summary(bl.charts.review(table.assign(choice_clear=False)))


def test_a_review_names_the_bot_and_keeps_one_players_colour():
    table = bl.review(on_sixes(), games=10)
    figure = bl.charts.review(table, "Ben")
    assert "random" in figure.layout.title.subtitle.text
    assert named(figure)["Ben"].line.color == style.player_style(1).colour
    assert "Ana" not in named(figure)


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda runs, compared: bl.charts.votes(runs), "Unknown Toy asset 'votes'"),
        (lambda runs, compared: bl.charts.wealth(None), "needs a match"),
        (lambda runs, compared: bl.charts.wealth(runs, 3), "turns= cuts one match"),
        (lambda runs, compared: bl.charts.wealth(on_sixes(), -1), "turns must be"),
        (lambda runs, compared: bl.charts.wealth(runs, matches=3), "list of matches"),
        (lambda runs, compared: bl.charts.flows(runs, "coin"), "Did you mean 'coins'"),
        (lambda runs, compared: bl.charts.flows([]), "needs a match"),
        (lambda runs, compared: bl.charts.network(compared), "needs a match"),
        (lambda runs, compared: bl.charts.wins(on_sixes()), "bl.simulate"),
        (lambda runs, compared: bl.charts.outcomes(runs, "luck"), "Unknown measure"),
        (lambda runs, compared: bl.charts.outcomes(runs, marks=[1]), "marks must map"),
        (lambda runs, compared: bl.charts.comparison(runs), "bl.compare"),
        (lambda runs, compared: bl.charts.comparison(compared, player="Zoe"), "Unknown player"),
        (lambda runs, compared: bl.charts.gain_and_cost(compared, reasons=["rnt"]), "Did you mean 'rent'"),
        (lambda runs, compared: bl.charts.review(on_sixes()), "bl.review"),
        (lambda runs, compared: bl.charts.odds(runs.results), "bl.odds"),
    ],
)
def test_bad_input_names_its_cause(runs, compared, draw, cause):
    with pytest.raises(bl.BadSetup, match=cause):
        draw(runs, compared)


def test_a_name_that_ends_in_a_digit_does_not_run_into_its_value(runs):
    assert "Team 1 paid 3 coins to Team 2" in summary(bl.charts.network(on_sixes(["Team 1", "Team 2"])))
    assert "random 1: " in summary(bl.charts.wins(runs))
