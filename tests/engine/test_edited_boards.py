"""`board=`: an edited copy of a game's graph is played, drawn and saved, or refused with the place named."""

import copy
import json
import re
from collections import Counter

import networkx as nx
import pytest

import boardlab as bl
from boardlab.classroom.paper.printing import print_html
from boardlab.drawing import board_svg
from boardlab.engine.table import Table
from boardlab.games.politraces.rules.turn import roll_and_walk
from boardlab.games.yes_we_can.rules.odds import WAYS, odds_from
from boardlab.games.yes_we_can.rules.turn import walk
from boardlab.library import GAME_IDS, prepare
from tests.engine.bazaar import bazaar
from tests.properties import saved_and_loaded
from tests.scenes import answer, payments

# The boards that most of these tests share skip a few cells.
pytestmark = pytest.mark.filterwarnings("ignore:.*no pawn can reach")

PEOPLE = ["Ana", "Ben", "Cy"]


def board_of(game, **house_rules):
    return prepare(game, PEOPLE, house_rules=house_rules).box.board.copy()


def insert(board, cell, after, **attributes):
    following = board.steps.get(after)
    board.add_node(cell, **attributes)
    if following is not None:
        redirect(board, cell, following)
    return redirect(board, after, cell)


def redirect(board, cell, target):
    if cell in board.steps:
        board.remove_edge(cell, board.steps[cell])
    board.add_edge(cell, target)
    return board


def jump(board, start, end, chance=None):
    board.add_edge(start, end, kind="jump", **({} if chance is None else {"chance": chance}))
    return board


def year():
    board = insert(board_of("yes_we_can"), "jan_4", "jan_1", kind="bailout", label="Snow Day", amount=123)
    redirect(board, "jan_26", "feb_14")
    return jump(jump(jump(board, "jan_8", "may_21", 0.5), "may_21", "aug_9", 0.25), "jan_15", "dec_24", 1)


def circles():
    board = insert(board_of("politraces"), "clinic", "market_1", kind="hospital", label="Clinic")
    redirect(board, "market_2", "market_3")
    board.edges["expert_setback", "expert_start"]["chance"] = 0.9
    return jump(jump(board, "debate_1", "market_7", 0.5), "market_4", "expert_setback", 1)


def edges(board):
    return {
        (start, end, edge.get("kind", "step"), edge.get("chance"))
        for start, end, edge in board.edges(data=True)
    }


def first_move(roll, **given):
    # The first four dice are the two players' first wages, which let Ana start.
    match = bl.start("yes_we_can", PEOPLE[:2], seed=1, dice=[6, 6, 1, 1, roll], board=year(), **given)
    return answer(match, "one_die")


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_copy_with_no_edit_is_the_same_game(game):
    usual = bl.start(game, bots=["random"] * 3, seed=1, house_rules={"rounds": 3} if game != "pig" else {})
    again = bl.start(
        game, bots=["random"] * 3, seed=1, house_rules=vars(usual.box.house_rules), board=usual.board
    )
    assert (again.record, board_svg(again.board)) == (usual.record, board_svg(usual.board))
    assert again.box.edition_json == usual.box.edition_json or game == "pig"


def test_a_pawn_lands_on_a_new_cell_and_pays_what_it_says():
    assert payments(first_move(1), "bailout") == [("Ana", "Government", "money", 123)]


def test_a_pawn_follows_a_moved_step():
    assert first_move(6).frame.pawns["Ana"] == "feb_24"


def test_the_day_that_a_pawn_jumps_from_counts_as_passed_and_the_other_as_landed_on():
    match = first_move(3)
    said = list(match.log().query("turn == 1").text)
    assert (match.frame.pawns["Ana"], len(payments(match, "tax"))) == ("dec_24", 1)
    assert said[3:] == [
        "Ana lands on Patriotic Tax.",
        "Time to be patriotic: Ana pays $17,000 in tax.",
        "Ana jumps from Patriotic Tax.",
        "Ana lands on Vacation.",
        "Ana takes the day off. Nobody sends a bill.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "edited", "start", "move"),
    [
        ("yes_we_can", year, "jan_1", lambda table, it: walk(table, it, table.roll(it, "move"), "move")),
        ("politraces", circles, "market_1", roll_and_walk),
    ],
)
def test_pawns_rest_where_landing_odds_says(game, edited, start, move):
    def stays(view, question):
        return "stay" if "stay" in question.options else question.default

    setup, rests = prepare(game, bots=[stays] * 3, board=edited()), Counter()
    for seed in range(1200):
        table = Table(setup, seed)
        table.play_turn()
        player = table.players[0]
        player.cell = start
        move(table, player)
        rests[player.cell] += 1 / 1200
    odds = bl.analysis.landing_odds(edited(), start=start, moves=1)
    assert odds == pytest.approx(bl.analysis.landing_odds(setup.box.board, start=start, moves=1))
    assert set(rests) == {cell for cell, chance in odds.items() if chance}
    assert {cell: rests[cell] for cell in odds} == pytest.approx(odds, abs=0.03)


def test_the_odds_that_players_and_the_planner_are_given_allow_for_jumps():
    board = prepare("yes_we_can", PEOPLE, board=jump(year(), "jan_4", "apr_15", 0.5)).box.board
    odds, exact = (
        odds_from(board, "jan_1", "one_die"),
        bl.analysis.landing_odds(board, start="jan_1", moves=1),
    )
    assert {cell: odds.ends[cell] / WAYS for cell in board} == pytest.approx(exact, abs=1 / WAYS)
    assert odds.any_tax / WAYS == 4.5 / 6  # A 3 or more, and half of the 1s.


@pytest.mark.parametrize(
    ("game", "edited", "label"), [("yes_we_can", year, "Snow Day"), ("politraces", circles, "Clinic")]
)
def test_the_save_the_drawing_and_the_print_out_hold_the_board(game, edited, label):
    match = saved_and_loaded(bl.start(game, PEOPLE, seed=1, board=edited()))
    assert edges(match.board) == edges(edited())
    for svg in (board_svg(match.board), board_svg(edited()), print_html(match.box)):
        assert label in svg
    assert ">50%<" in board_svg(match.board)
    assert len(re.findall("bl-flight bl-(?:up|down)", board_svg(match.board))) == 3
    assert match.board.graph["look"].height == board_of(game).graph["look"].height  # It lies in the ring.
    assert board_svg(bl.start(game, PEOPLE, board=match.board).board) == board_svg(match.board)


@pytest.mark.slow
def test_play_simulate_compare_and_a_variant_all_take_it():
    def snow_days(runs):
        return sum(row.amount == 123 for i in range(4) for row in runs.match(i).record.ledger)

    given = {"bots": ["planner", "one_die"], "games": 4}
    assert snow_days(bl.simulate("yes_we_can", board=year(), **given)) > 0
    variants = {"shared": {}, "usual": {"board": board_of("yes_we_can")}}
    shared, usual = bl.compare("yes_we_can", variants=variants, board=year(), **given).variants.values()
    assert snow_days(shared) > snow_days(usual) == 0
    assert "jan_4" in bl.play("yes_we_can", PEOPLE, board=year(), save=False).match.board


@pytest.mark.slow
def test_workers_play_the_same_board():
    runs = [
        bl.simulate("politraces", ["candidate"] * 3, games=4, board=circles(), jobs=jobs) for jobs in (1, 2)
    ]
    assert runs[0].results.equals(runs[1].results)


def test_house_rules_apply_on_top_and_only_once():
    labels = first_move(1, house_rules={"labels": "classroom"}).board.labels
    assert (labels["jan_15"], labels["jan_4"]) == ("Tax Day", "Snow Day")
    for copied_from in (0, 1):
        board = board_of("politraces", extra_debates=copied_from)
        match = bl.start("politraces", PEOPLE, board=board, house_rules={"extra_debates": 1})
        assert len(match.board.cells_of("debate")) == 4
    assert (
        "round_9"
        in bl.start("bootstraps", PEOPLE, board=board_of("bootstraps"), house_rules={"rounds": 9}).board
    )


def test_a_changed_cell_is_painted_by_its_new_kind_unless_it_is_given_a_colour():
    board = copy.deepcopy(prepare("yes_we_can", PEOPLE).box.board)
    board.nodes["may_21"].update(kind="tax", label="Extra Tax")
    board.nodes["aug_9"]["colour"] = "#123456"
    cells = bl.start("yes_we_can", PEOPLE, board=board, house_rules={"labels": "classroom"}).board.nodes
    assert (cells["may_21"]["colour"], cells["may_21"]["label"]) == (cells["jan_15"]["colour"], "Extra Tax")
    assert cells["aug_9"]["colour"] == "#123456"


def test_bootstraps_gains_a_round_and_a_home_and_loses_an_action():
    board = insert(board_of("bootstraps"), "round_8", "round_7", kind="round")
    board.add_node("loft", kind="apartment", label="Loft")
    board.remove_node("crime")
    match = bl.start(
        "bootstraps", ["Ana"], seed=1, board=board, edition={"apartments": {"loft": {"rent": 1}}}
    )
    answer(match, "loft")
    while match.question.topic != "bonus":
        match.answer(match.question.default)
    assert payments(match, "expenses") == [("Ana", "Bank", "money", 1)]
    assert (saved_and_loaded(match).frame.last_round, "crime" in match.question.options) == (8, False)


def hop(table, player):
    table.move(player, table.board.path(player.cell, 1)[-1], "walk")
    table.jump(player)


def test_a_game_of_ones_own_keeps_every_attribute_through_a_save(tmp_path):
    own = nx.cycle_graph(8, nx.DiGraph)
    own.nodes[1]["stalls"] = {"figs"}  # No save could hold a set, but the game has it.
    game = bazaar(board=own, take_turn=hop, round_cap=1)
    board = jump(insert(board_of(game), 99, 0, toll=3), 99, 5, 1)
    bl.start(game, PEOPLE, board=board).save(path := tmp_path / "game.json")
    match = bl.load(path, game=game)
    assert (set(match.frame.pawns.values()), edges(match.board)) == ({5}, edges(board))
    assert (match.board.nodes[99]["toll"], match.board.nodes[1]["stalls"]) == (3, {"figs"})
    save = json.loads(path.read_text(encoding="utf-8"))
    save["edition"]["edited_graph"]["nodes"][0][1]["label"] = ["no text"]
    path.write_text(json.dumps(save), encoding="utf-8")
    with pytest.raises(bl.BadFile, match=r"the cell 0\.label: expected text"):
        bl.load(path, game=game)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "edit", "cause"),
    [
        ("yes_we_can", lambda b: b.remove_node("jan_8"), "cell 'jan_1': a pawn cannot walk on"),
        ("yes_we_can", lambda b: b.add_edge("jan_1", "may_3"), "'jan_1' has more than one step.*'may_3'"),
        ("yes_we_can", lambda b: jump(b, "jan_1", "may3", 1), "cell 'may3'.* Did you mean 'may_3'"),
        ("yes_we_can", lambda b: insert(b, "x", "jan_1", kind="taxx"), "cell 'x'.* Did you mean 'tax'"),
        ("yes_we_can", lambda b: insert(b, "x", "jan_1", kind="blame"), "cell 'x'.* needs an `amount`"),
        ("yes_we_can", lambda b: insert(b, "x", "jan_1", kind="blame", amount=0.5), "cell 'x'.amount"),
        ("yes_we_can", lambda b: insert(b, "x", "jan_1", kind="tax", track="yr"), "cell 'x'.* mean 'year'"),
        ("yes_we_can", lambda b: insert(b, 7, "jan_1", kind="tax"), "cell 7.key: expected text"),
        ("yes_we_can", lambda b: b.nodes["jan_8"].update(colour="red"), "jan_8.colour: expected a color"),
        ("yes_we_can", lambda b: jump(b, "jan_1", "may_3"), "'jan_1': its jump to 'may_3' needs a `chance`"),
        ("yes_we_can", lambda b: jump(b, "jan_1", "may_3", 50), "'jan_1': the chances"),
        (
            "yes_we_can",
            lambda b: jump(b, "jan_1", "may_3", "half"),
            "from 'jan_1' to 'may_3': expected a number",
        ),
        (
            "yes_we_can",
            lambda b: b.add_edge("jan_1", "jan_8", chance=0.5),
            "'jan_8': only a jump has a chance",
        ),
        (
            "yes_we_can",
            lambda b: jump(jump(b, "jan_1", "may_3", 1), "may_3", "jan_1", 1),
            "'jan_1'.* for ever",
        ),
        ("yes_we_can", lambda b: b.add_nodes_from(range(500)), "at most 500 cells"),
        ("politraces", lambda b: jump(b, "casino", "jail", 1), "from 'casino' to 'jail'"),
        ("politraces", lambda b: jump(b, "casino", "pr", 1), "from 'casino' to 'pr'"),
        ("politraces", lambda b: jump(b, "casino", "party"), "from 'casino' to 'party': .* needs a chance"),
        (
            "politraces",
            lambda b: jump(b, "expert_crisis", "expert_start", 1),
            "'expert_start': a player may pay",
        ),
        ("politraces", lambda b: b.remove_edge("vacation", "resort"), "from 'vacation' to 'resort'"),
        ("politraces", lambda b: redirect(b, "jail", "party"), "from 'jail' to 'party'"),
        ("politraces", lambda b: redirect(b, "casino", "pr"), "cell 'casino': it needs a step"),
        ("politraces", lambda b: redirect(b, "casino", "market_5"), "the cell '.*at least 3 cells"),
        ("politraces", lambda b: b.remove_node("campaign"), "'campaign', which is missing"),
        (
            "bootstraps",
            lambda b: redirect(b, "expenses", "work"),
            "step from 'expenses' must lead to 'event'",
        ),
        (
            "bootstraps",
            lambda b: insert(b, "nap", "work", kind="step"),
            "step from 'work' must lead to 'bonus'",
        ),
        ("bootstraps", lambda b: jump(b, "work", "expenses", 0.5), "from 'work' to 'expenses'"),
        ("bootstraps", lambda b: redirect(b, "round_2", "round_5"), "cell 'round_2'"),
        ("bootstraps", lambda b: b.nodes["round_3"].update(label="May"), "'round_3'.* only its number"),
        ("bootstraps", lambda b: b.add_node("loft", kind="apartment"), "apartments.loft: this is missing"),
        ("pig", lambda b: b.add_edge(5, 10), "cell 5"),
        ("pig", lambda b: b.remove_node(50), "cell 40"),
        ("pig", lambda b: jump(b, 10, 90, 1), "cell 10"),
    ],
)
def test_a_graph_that_the_rules_cannot_play_is_refused_with_its_node_or_edge(game, edit, cause):
    edit(board := board_of(game))
    with pytest.raises(bl.BadSetup, match=cause):
        bl.start(game, PEOPLE, board=board)


@pytest.mark.parametrize("board", ["year", nx.path_graph(3), nx.MultiDiGraph()])
def test_what_is_no_directed_graph_is_refused(board):
    with pytest.raises(bl.BadSetup, match=r"board must be a networkx\.DiGraph"):
        bl.start("yes_we_can", PEOPLE, board=board)


def test_an_attribute_that_the_game_never_reads_gets_a_warning():
    board = board_of("yes_we_can")
    board.nodes["mar_15"]["ammount"] = 1
    with pytest.warns(UserWarning, match="'mar_15'.* Did you mean 'amount'"):
        bl.start("yes_we_can", PEOPLE, board=board)


def test_an_edition_with_a_jump_that_no_rule_follows_still_opens_with_a_warning():
    to_jail = {"casino": {"jumps": [{"to": "jail", "chance": 1}]}}
    with pytest.warns(UserWarning, match="pawns will not go from 'casino' to 'jail'"):
        match = bl.start(
            "politraces", bots=["random"] * 3, seed=1, edition={"tracks": {"big_circle": {"cells": to_jail}}}
        )
    assert "casino" in set(match.log().value.dropna().map(str)) and "jump" not in set(match.log().reason)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_plain_graph_is_written_as_graphml_and_gexf(game, tmp_path):
    board = prepare(game, PEOPLE).box.board
    for write, read in ((nx.write_graphml, nx.read_graphml), (nx.write_gexf, nx.read_gexf)):
        write(bl.analysis.plain_graph(board), tmp_path / "board")
        found = read(tmp_path / "board")
        assert edges(found) == edges(nx.relabel_nodes(board, str))
        assert [(it["label"], (it["x"], it["y"])) for it in found.nodes.values()] == [
            (it["label"], it["pos"]) for it in board.nodes.values()
        ]
        assert edges(bl.start(game, PEOPLE, board=found).board) == edges(board)


def test_a_plain_graph_of_payments_keeps_their_reasons(tmp_path):
    paid = bl.analysis.payment_network(first_move(1))
    nx.write_graphml(bl.analysis.plain_graph(paid), tmp_path / "paid")
    assert nx.read_graphml(tmp_path / "paid").edges["Ana", "Government"]["reasons.bailout"] == 123


def lead_in(board, cell, target, **attributes):
    board.add_node(cell, **attributes)
    board.add_edge(cell, target)


@pytest.mark.parametrize(
    ("game", "edit", "cause"),
    [
        ("yes_we_can", lambda b: redirect(b, "dec_24", "jan_8"), "no pawn comes back to 'jan_1'"),
        ("yes_we_can", lambda b: lead_in(b, "x", "jan_8", kind="tax"), "no pawn can reach 'x':"),
        ("politraces", lambda b: lead_in(b, "x", "market_2", kind="market"), "no pawn can reach 'x':"),
    ],
)
def test_a_cell_that_is_never_reached_gets_a_warning(game, edit, cause):
    edit(board := board_of(game))
    with pytest.warns(UserWarning, match=cause):
        bl.start(game, PEOPLE, board=board)


@pytest.mark.filterwarnings("error")
def test_a_start_that_pawns_leave_for_good_gets_no_warning():
    board = redirect(board_of("yes_we_can"), "dec_24", "jan_8")
    board.nodes["aug_9"]["kind"] = "pay_day"
    assert set(bl.start("yes_we_can", PEOPLE, board=board).frame.pawns.values()) == {"jan_1"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "cell"), [("yes_we_can", "aug_9"), ("pig", 50)])
def test_color_paints_a_cell_as_colour_does(game, cell):
    board = board_of(game)
    board.nodes[cell]["color"] = "#123456"
    assert bl.start(game, PEOPLE, board=board).board.nodes[cell]["colour"] == "#123456"
    assert board.nodes[cell]["color"] == "#123456"
