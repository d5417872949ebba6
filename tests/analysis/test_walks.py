import random
from collections import Counter
from itertools import product
from statistics import mean, stdev

import networkx as nx
import numpy as np
import pytest

from boardlab.analysis import expected_moves, landing_odds
from boardlab.errors import BadSetup
from tests.games.politraces import staging

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


def board(cells, *jumps, ring=False):
    graph = nx.DiGraph()
    (nx.add_cycle if ring else nx.add_path)(graph, range(cells), kind="step")
    for here, there, chance in jumps:
        graph.add_edge(here, there, kind="jump", **({} if chance is None else {"chance": chance}))
    return nx.freeze(graph)


def likely(odds):
    return {cell: chance for cell, chance in odds.items() if chance > 1e-12}


def move(graph, cell, n_dice, luck):
    """A walker that knows nothing of matrices."""
    there = cell
    for _ in range(sum(luck.randint(1, 6) for _ in range(n_dice))):
        there = next((to for to, edge in graph[there].items() if edge["kind"] == "step"), None)
        if there is None:
            return cell
    while True:
        jumps = {to: edge["chance"] for to, edge in graph[there].items() if "chance" in edge}
        [sent] = luck.choices([*jumps, None], [*jumps.values(), 1 - sum(jumps.values())])
        if sent is None:
            return there
        there = sent


TANGLE = [(2, 7, 1.0), (7, 4, 0.5), (4, 7, 0.25), (4, 0, 0.25), (5, 1, None), (9, 3, 0.5)]


def test_chutes_and_ladders_takes_the_published_number_of_moves():
    game = board(101, *[(here, there, 1.0) for here, there in (LADDERS | CHUTES).items()])
    assert expected_moves(game, 0, 100) == pytest.approx(39.2251223, abs=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize(("ring", "n_dice", "moves"), [(True, 2, None), (True, 1, 2), (False, 1, 3)])
def test_exact_odds_agree_with_a_simulated_walker(ring, n_dice, moves):
    graph, luck, ends, cell = board(12, *TANGLE, ring=ring), random.Random(1), Counter(), 0
    for _ in range(4_000):
        cell = 0 if moves else cell
        for _ in range(moves or 1):
            cell = move(graph, cell, n_dice, luck)
        ends[cell] += 1
    seen = {cell: ends[cell] / 4_000 for cell in graph}
    assert landing_odds(graph, n_dice=n_dice, start=0, moves=moves) == pytest.approx(seen, abs=0.02)


def test_expected_moves_agree_with_a_simulated_walker():
    graph, luck, lengths = board(12, *TANGLE), random.Random(2), []
    for _ in range(1_500):
        cell = moves = 0
        while cell != 11:
            cell, moves = move(graph, cell, 1, luck), moves + 1
        lengths.append(moves)
    assert expected_moves(graph, 0, 11) == pytest.approx(mean(lengths), abs=3 * stdev(lengths) / 1_500**0.5)


@pytest.mark.parametrize("start", ["resort", "market_7", "businessperson_start"])
def test_exact_odds_agree_with_play_on_leaving_the_resort_reaching_it_and_being_set_back(start):
    ends = Counter()
    for dice in product(range(1, 7), (1, 6)):  # The move, and a low or a high roll for the cell.
        match = staging.scene(ana={"cell": start, "money": 4}, dice=dice, chance=["small_donors"])
        match.answer("roll")
        ends[match.frame.pawns["Ana"]] += 1 / 12
    assert likely(landing_odds(match.board, start=start, moves=1)) == pytest.approx(dict(ends))


def test_two_dice_favour_seven():
    odds = landing_odds(board(20, ring=True), n_dice=np.int64(2), start=0, moves=1)
    assert likely(odds) == pytest.approx({total: (6 - abs(total - 7)) / 36 for total in range(2, 13)})


def test_jumps_chain_and_a_choice_is_not_taken():
    odds = landing_odds(board(12, (1, 8, 1.0), (8, 10, 1.0), (2, 11, None)), start=0, moves=1)
    assert likely(odds) == pytest.approx(dict.fromkeys([10, 2, 3, 4, 5, 6], 1 / 6))


def test_a_roll_past_the_end_stays_put_and_takes_no_jump():
    odds = landing_odds(board(4, (2, 0, 0.5)), start=2, moves=1)
    assert likely(odds) == pytest.approx({2: 5 / 6, 3: 1 / 6})


def test_six_sixths_leave_nobody_behind():
    graph = board(20, *[(1, there, 1 / 6) for there in range(10, 16)])
    assert landing_odds(graph, start=0, moves=1)[1] == 0


def test_a_ring_with_a_strict_beat_still_has_a_long_run():
    to_seven = [(cell, 7, 1.0) for cell in range(1, 7)]
    to_zero = [(cell, 0, 1.0) for cell in range(8, 14)]
    graph = nx.MultiDiGraph(board(14, ring=True))
    graph.add_edges_from(
        (here, there, {"kind": "jump", "chance": 1}) for here, there, _ in to_seven + to_zero
    )
    assert likely(landing_odds(graph)) == pytest.approx({0: 0.5, 7: 0.5})


def test_a_lane_into_a_ring_is_left_behind():
    graph = board(5, ring=True).copy()
    nx.add_path(graph, ["home", "lane", 0], kind="step")
    assert likely(landing_odds(graph)) == pytest.approx(dict.fromkeys(range(5), 0.2))


def test_with_two_traps_the_long_run_depends_on_the_start():
    graph = board(4)
    assert likely(landing_odds(graph, n_dice=2, start=0)) == pytest.approx({2: 1 / 3, 3: 2 / 3})
    with pytest.raises(BadSetup, match="give start="):
        landing_odds(graph, n_dice=2)


def test_a_goal_counts_when_landed_on_even_if_it_would_send_the_pawn_away():
    assert expected_moves(board(6, (3, 0, 1.0), ring=True), 0, 3) == pytest.approx(6)
    assert expected_moves(board(6), 3, 3) == 0


def test_a_goal_that_is_not_certain_is_refused():
    with pytest.raises(BadSetup, match="goal 0 is unreachable from 3"):
        expected_moves(board(10), 3, 0)
    with pytest.raises(BadSetup, match=r"may never reach 9.*can get to 8"):
        expected_moves(board(10), 0, 9, n_dice=2)


def test_a_trap_beyond_the_goal_does_not_matter():
    assert expected_moves(board(20, *[(cell, 0, 1.0) for cell in range(2, 7)]), 0, 1) == pytest.approx(6)


def test_a_wait_too_long_for_floating_point_is_refused():
    graph = board(181, *[(cell, 0, 1.0) for cell in range(180) if cell % 6])
    with pytest.raises(BadSetup, match="trillion"):
        expected_moves(graph, 0, 180)


@pytest.mark.parametrize(
    ("graph", "options", "cause"),
    [
        (nx.DiGraph(), {}, "from 1 to"),
        (nx.path_graph(3), {}, "DiGraph"),
        (nx.DiGraph([(0, 1, {"kind": "ladder"})]), {}, "kind='step'"),
        (nx.path_graph(3), {}, "both ways"),
        (nx.DiGraph([(0, 1, {"kind": "step"}), (0, 2, {"kind": "step"})]), {}, "two steps"),
        (board(9, (1, 5, 1.0), (5, 1, 1.0)), {}, "for ever"),
        (board(9, (1, 5, 0.6), (1, 7, 0.6)), {}, "more than 1"),
        (board(9, (1, 5, -0.5)), {}, "chance"),
        (board(9, (1, 5, np.nan)), {}, "nan"),
        (board(9), {"n_dice": 0}, "n_dice"),
        (board(9), {"start": "0"}, "not on the board"),
        (board(9), {"start": [0]}, "not on the board"),
        (board(9), {"start": 0, "moves": -1}, "moves"),
        (board(9), {"moves": 1}, "give start="),
    ],
)
def test_bad_input_is_refused_with_the_cause(graph, options, cause):
    with pytest.raises(BadSetup, match=cause):
        landing_odds(graph, **options)


def test_an_edge_with_no_kind_is_a_step_as_on_a_games_board():
    odds = landing_odds(nx.path_graph(7, nx.DiGraph), start=0, moves=1)
    assert odds == pytest.approx({0: 0} | dict.fromkeys(range(1, 7), 1 / 6))
