import pytest

import boardlab as bl
from boardlab.analysis import payment_network
from tests.analysis.toys import HARVEST

RULES = {"subsidy": 2, "tithe": 1}


def test_what_flows_in_less_what_flows_out_is_what_a_player_has():
    match = bl.start(HARVEST, ["Ana", "Ben"], house_rules=RULES, seed=1)
    graph = payment_network(match)
    for name, held in match.holdings.items():
        assert graph.in_degree(name, "weight") - graph.out_degree(name, "weight") == held["money"]
    assert graph["Bank"]["Ben"]["reasons"]["subsidy"] == 2


def test_a_simulation_gives_means_for_a_game():
    graph = payment_network(bl.simulate(HARVEST, ["random"] * 3, house_rules=RULES, games=9), bank=False)
    assert list(graph.edges(data="weight")) == [("random 2", "random 1", 1), ("random 3", "random 1", 1)]
    assert list(graph) == ["random 1", "random 2", "random 3"]


def test_bad_arguments_are_refused():
    runs = bl.compare(HARVEST, ["random"], variants={"a": {}, "b": {}}, games=1)
    for arguments, message in [
        ((None,), "needs a match"),
        ((runs,), "one variant"),
        ((runs.match(0), "mony"), "Did you mean 'money'"),
    ]:
        with pytest.raises(bl.BadSetup, match=message):
            payment_network(*arguments)
