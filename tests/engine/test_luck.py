import os
import random
import subprocess
import sys
from collections import Counter
from itertools import islice

import pytest

import boardlab as bl
from boardlab.engine import luck
from tests.engine.bazaar import BAZAAR


def test_the_vectors_that_every_platform_and_release_must_give():
    assert list(islice(luck.dice(7, "dice/0/move"), 12)) == [1, 5, 4, 5, 6, 4, 5, 2, 5, 5, 1, 3]
    assert list(islice(luck.dice(7, "dice/0/move"), 200, 206)) == [5, 5, 2, 6, 4, 6]
    assert luck.shuffled(7, "deck/events/0", "abcdefgh") == ["e", "d", "a", "h", "g", "f", "b", "c"]
    assert luck.child_seed(7, 3) == 93954846929648
    assert luck.fraction(7, "x") == 0.16157436746928155


def test_dice_are_fair():
    counts = Counter(islice(luck.dice(1, "fairness"), 60_000))
    chi_squared = sum((counts[face] - 10_000) ** 2 / 10_000 for face in range(1, 7))
    assert set(counts) == {1, 2, 3, 4, 5, 6}
    assert chi_squared < 20.5  # One chance in a thousand, with five degrees of freedom.


def test_shuffles_are_fair():
    counts = Counter(tuple(luck.shuffled(seed, "deck", "abc")) for seed in range(6_000))
    assert len(counts) == 6
    assert sum((count - 1_000) ** 2 / 1_000 for count in counts.values()) < 20.5


def test_a_deck_gives_what_was_put_under_in_order_and_then_its_discards():
    deck = luck.Deck(hidden=["top"], under=["first", "second"], discards=["used"], burnt=["unseen"])
    drawn = [deck.take(1, "deck") for _ in range(6)]
    assert drawn[:3] == ["top", "first", "second"]
    assert set(drawn[3:5]) == {"used", "unseen"}
    assert drawn[5] is None


def walks(match, name):
    return [
        row.value for row in match.record.log if (row.kind, row.reason, row.player) == ("roll", "walk", name)
    ]


def test_a_changed_rule_leaves_other_luck_alone():
    plain, tolled = (
        bl.start(BAZAAR, bots=["idle"] * 2, seed=4, house_rules={"tolls": tolls, "rent": 0})
        for tolls in (False, True)
    )
    assert len(walks(plain, "idle 1")) == 6
    assert walks(plain, "idle 1") == walks(tolled, "idle 1") != walks(plain, "idle 2")


def test_one_players_choice_leaves_anothers_dice_alone():
    def rests(view, question):
        return "rest" if question.reason == "walk" else question.default

    one, other = (
        bl.start(BAZAAR, bots=["idle", bot], seed=4, house_rules={"rent": 0}) for bot in ("idle", rests)
    )
    assert walks(one, "idle 1") == walks(other, "idle 1") != []


def test_the_global_generator_is_never_touched():
    before = random.getstate()
    bl.start(BAZAAR, bots=["random"] * 3)
    assert random.getstate() == before


@pytest.mark.slow
def test_the_hash_seed_changes_no_game():
    code = (
        "import boardlab as bl\n"
        "for game in bl.catalog().values():\n"
        "    print(bl.start(game, bots=(list(game.bots) * 5)[:5], seed=5).record)"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(printed) == 1
