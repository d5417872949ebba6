"""Scenes for Bootstraps. They use homes, jobs and cards of their own, so tuning breaks no rule's test."""

import json
from dataclasses import replace
from functools import cache

from boardlab.engine.box import box_from_json
from boardlab.games.bootstraps import GAME
from tests.scenes import hold, stack, staged

QUIET = {f"quiet_{number}": {"title": "A quiet week"} for number in range(8)}
SHOP = {
    "treat": {"title": "Treat", "price": 2, "joy": 2},
    "boots": {"title": "Boots", "price": 3, "lasting": {"earns": 1}},
    "bicycle": {"title": "Bicycle", "price": 4, "lasting": {"saves": 1}},
    "cat": {"title": "Cat", "price": 3, "lasting": {"joy": 1}},
    "plan": {"title": "Plan", "price": 2, "lasting": {"covers": "health"}},
}
APARTMENTS = {"basement": {"rent": 2, "joy": -2}, "walk_up": {"rent": 3}, "parkside": {"rent": 4, "joy": 1}}
JOBS = {
    "cashier": {"pay": 3},
    "care_aide": {"pay": 3, "joy": 1},
    "courier": {"pay": 2, "tips": [0, 1, 2, 2, 3, 4]},
    "cook": {"pay": 5, "near": "parkside", "fare": 2},
    "packer": {"pay": 6, "joy": -1},
    "welder": {"pay": 7},
}


def content():
    """The standard edition, as plain data to change."""
    return json.loads(GAME.standard_edition)


def opened(edition, house_rules=None):
    return box_from_json(GAME, json.dumps(edition), house_rules)


def game_with(edition):
    return _game_with(json.dumps(edition))


@cache
def _game_with(edition_json):
    game = replace(GAME)
    vars(game)["standard_edition"] = edition_json
    return game


def plain_game(card=None, shop=SHOP):
    """Nothing ever happens in its events, but for the one named "card"."""
    events = QUIET | {
        "unused": {"title": "Checkup", "kind": "health"},
        "card": {"title": "Card"} | (card or {}),
    }
    return game_with(content() | {"apartments": APARTMENTS, "jobs": JOBS, "events": events, "shop": shop})


def scene(names="Ana Ben", *, card=None, shop=SHOP, dice=(), rules=None, others=None, **ana):
    """Ana's first turn, up to her first question. `card` is her event, and keywords describe her.

    Everybody is a cashier in the walk-up, so a quiet turn leaves their money as it was.
    """

    def arrange(table):
        described = {"Ana": ana} | (others or {})
        for player in table.players:
            facts = {"home": "walk_up", "job": "cashier"} | described.get(player.name, {})
            hold(table, player, **{key: facts.pop(key) for key in player.holdings if key in facts})
            vars(player).update(facts)
        held = [key for player in table.players for key in player.items]
        unsold = [key for key in shop if key not in held]
        table.state.on_sale, table.decks["shop"].hidden = unsold[:3], unsold[:2:-1]
        table.decks["events"].hidden = list(QUIET)
        stack(table, "events", *(["card"] if card else []))

    return staged(plain_game(card, shop), names.split(), arrange, dice=dice, house_rules=rules)


def player(match, name="Ana"):
    return match.progress.table.player(name)


def has(match, name="Ana"):
    """Money and joy."""
    return match.holdings[name]["money"], match.holdings[name]["joy"]


def play_until(match, round_):
    """Give default answers up to the first question of a round, or to the end."""
    while match.question and match.frame.round < round_:
        match.answer(match.question.default)
    return match
