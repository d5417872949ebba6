import random
from dataclasses import dataclass, field

import networkx as nx
import pytest

import boardlab as bl
from boardlab.kit import BANK, Player
from tests.engine.bazaar import BAZAAR, bazaar

JACKPOT = []


def refused(cause, **changes):
    with pytest.raises(bl.BoardlabError, match=cause):
        bl.check_game(bazaar(**changes), players=2, games=1)


@pytest.mark.slow
def test_a_sound_game_passes():
    assert bl.check_game(BAZAAR, games=1) is None


@pytest.mark.parametrize("luck", [lambda: random.randint(1, 6), lambda: int(random.random() * 6)])
def test_a_rule_that_uses_random_is_caught(luck):
    refused(
        "uses the module `random`",
        take_turn=lambda table, player: table.pay(BANK, player, "figs", luck(), "luck"),
    )


def test_a_generator_of_ones_own_is_caught_too():
    generator = random.Random(1)

    def gamble(table, player):
        table.pay(BANK, player, "figs", generator.randint(1, 6), "luck")

    refused("gamble uses the module `random`", take_turn=gamble)


def test_state_in_a_global_is_caught_and_named():
    def hoard(table, player):
        JACKPOT.append(1)
        table.pay(BANK, player, "figs", len(JACKPOT), "luck")

    refused("outside the table.*'JACKPOT'", take_turn=hoard)


def test_outside_state_is_caught_even_if_the_set_up_resets_it():
    pot = [0]

    def hoard(table, player):
        pot[0] += 1
        table.pay(BANK, player, "figs", pot[0], "luck")

    refused("outside the table.*'pot'", set_up=lambda table: pot.__setitem__(0, 0), take_turn=hoard)


@pytest.mark.parametrize("holder", [lambda table, player: table, lambda table, player: player])
def test_state_that_is_no_field_is_caught(holder):
    refused(
        "outside the table's fields.*'streak'", take_turn=lambda *both: setattr(holder(*both), "streak", 1)
    )


def test_state_that_cannot_be_saved_is_caught():
    @dataclass
    class Seen:
        cells: set[int] = field(default_factory=set)

    refused("cannot be saved", state_type=Seen)


def test_a_turn_that_loops_for_ever_is_caught():
    def spin(table, player):
        while not player.out:
            pass

    refused("never ends: spin is still looping", take_turn=spin)


def test_a_turn_that_default_answers_never_end_is_caught():
    def nag(table, player):
        while table.ask(player, "walk", ["again", "stop"]) == "again":
            pass

    refused("never ends.*'walk' again and again", take_turn=nag, bots={})


def test_overtime_without_end_is_caught():
    refused("never ends: time is up", take_turn=lambda table, player: None, time_up=lambda table: None)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda table, player: player.holdings.update(figs=99), "not what the ledger says"),
        (lambda table, player: table.pay(player, BANK, "figs", 99, "luck"), "use table.pay_up_to"),
        (lambda table, player: table.pay(BANK, player, "figs", 0.5, "luck"), "whole numbers"),
        (lambda table, player: table.roll(player, "mystery"), "'mystery' has no text"),
        (lambda table, player: table.move(player, 99, "walk"), "not on the board"),
        (lambda table, player: table.draw(player, "luk", "luck"), "Did you mean 'luck'"),
        (lambda table, player: table.ask(player, "walk", []), "with no option"),
        (lambda table, player: table.ask(player, "walk", ["a"], default="b"), "Unknown answer 'b'"),
        (lambda table, player: table.finish("luck", {player: 1}), "every player a place"),
        (lambda table, player: 1 / 0, "failed with 2 players and seed 0: ZeroDivisionError"),
    ],
)
def test_other_slips_are_named(rule, cause):
    refused(cause, take_turn=rule)


def test_a_forgotten_dataclass_is_refused_at_once():
    class Runner(Player):
        laps: int = 0

    refused("Put @dataclass above the class Runner", player_type=Runner)


def test_a_board_that_forks_is_refused():
    refused("more than one step out", board=nx.DiGraph([(0, 1), (0, 2)]))
    refused("must be a networkx.DiGraph", board=nx.path_graph(3))


@dataclass(frozen=True, slots=True)
class Slotted:
    toll: int = 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"bots": ["idle"]}, "bots must be a dictionary"),
        ({"rules": ["walk"]}, "rules must be a dictionary"),
        ({"bank": None}, "bank must be some text"),
        ({"state_type": None}, "state_type must be a class"),
        ({"take_turn": None}, "take_turn must be a function"),
        ({"player_counts": ["two"]}, "numbers from 1 up"),
        ({"assets": ["figs", "figs"]}, "a name of their own"),
        ({"round_cap": -1}, "round_cap must be a whole number"),
        ({"house_rules_type": Slotted}, "slots=True"),
    ],
)
def test_a_game_that_is_declared_wrongly_is_refused_at_once(changes, cause):
    with pytest.raises(bl.BadSetup, match=cause):
        bazaar(**changes)


def test_an_order_that_leaves_a_player_out_is_caught():
    refused("each player once", end_round=lambda table: table.order.pop() if table.round == 1 else None)


def test_too_many_players_are_refused_before_they_are_seated():
    with pytest.raises(bl.BadSetup, match="2 to 100 players"):
        bl.check_game("pig", players=10**12)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda table, player: table.ask(player, "walk", "yes"), "list of texts.* not 'yes'"),
        (lambda table, player: table.ask(player, "walk", range(2)), r"list of texts.* not \[0, 1\]"),
        (lambda table, player: table.shuffle("numbers", [1, 2]), "cards of the deck 'numbers'"),
        (lambda table, player: table.pay("bank", player, "figs", 1, "walk"), "takes a player, not 'bank'"),
        (lambda table, player: table.pay(BANK, player.name, "figs", 1, "walk"), "takes a player"),
        (lambda table, player: table.roll(player, 6), "key of a rule.* not 6"),
        (lambda table, player: table.ask_amount(player, "walk", 3, 1), "from 3 to 1"),
        (lambda table, player: table.board.path(None, 2), "No path starts at None"),
        (lambda table, player: table.say(player, "walk", "Hello, {who}."), "shows {who} as it stands"),
    ],
)
def test_a_beginners_slip_is_named(slip, cause):
    refused(cause, take_turn=slip)


def test_an_asset_read_as_a_field_is_pointed_to_the_holdings():
    with pytest.raises(AttributeError, match=r"player.holdings\['points'\]"):
        bl.simulate("pig", [lambda view, question: view.me.points, "random"], games=1)
