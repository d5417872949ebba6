"""The names that a release promises to keep. Add to public_names.txt freely; change no line of it.

To see the list as it is now: python -m tests.test_public_names
"""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path

import boardlab as bl
from boardlab import analysis, charts, classroom, cli, kit, language, panels
from boardlab.classroom.teacher_panel import TeacherPanel
from boardlab.engine.box import Box
from boardlab.engine.house_rules import HouseRule

# For these classes only the members named here are promised. The rest are the engine's own business.
MEMBERS = {
    bl.Match: "allow_undo answer board call_time can_undo game history holdings is_over ledger log places "
    "language players box luck_undone may_undo_luck notices question questions save seed set_bot "
    "undo winners",
    kit.Table: "ask ask_amount ask_bundle ask_offer ask_player ask_together burn cards_left deal discard "
    "draw eliminate finish is_bot jump milestone move others pay pay_up_to play_again player put_under "
    "random rank reveal roll roll_dice roll_off say seat_bots show shuffle start_with wealth "
    "board edition house_rules last_round order places players round state still_in time_called turn",
    kit.View: "board choice edition house_rules is_bot last_round me order others player players random "
    "round state still_in time_called turn wealth",
    kit.Question: "about clock default high id kind label limits low notes options out_of_reach partners "
    "player private prompt reason topic",
    kit.Board: "cells_of chances jumps kinds labels path steps",
    kit.Edition: "adapted appendices blanks board_doubts cards check check_position completed doubts expect "
    "explained ignored_edges in_words refuse unreached",
    analysis.Simulation: "details flows match results seats summary trajectories box",
    analysis.Comparison: "costs details flows levels match results summary trajectories variants",
    analysis.Sweep: "over points",
    analysis.Tournament: "lineups results summary",
    Box: "board cards edition house_rules rules",
    classroom.Lesson: "ballots band budget_vote claim compare could_mislead endings everybody experiment "
    "outcomes play poll predictions replications rule_vote same_rounds say settings simulate tabulate "
    "variants",
    panels.Panel: "is_over match refresh show",
    TeacherPanel: "history ledger links matches results stop tables",
    HouseRule: "",
}
MADE_BY_USERS = (classroom.Lesson, panels.Panel)


def described(name, thing):
    """A name with its parameters and their defaults. Annotations may change, and are left out."""
    if not (
        inspect.isfunction(thing)
        or is_dataclass(thing)
        or hasattr(thing, "_fields")
        or thing in MADE_BY_USERS
    ):
        return name
    signature = inspect.signature(thing)
    bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    text = str(signature.replace(parameters=bare, return_annotation=signature.empty))
    text = re.sub(r"<class '[\w.]*\.(\w+)'>", r"\1", text)  # Where a class lives is no promise.
    return name + re.sub(r"\bself(, )?", "", text)


def public_names():
    for module in (bl, kit, analysis, charts, classroom):
        for name in sorted(module.__all__):
            thing = getattr(module, name)
            yield described(f"{module.__name__}.{name}", thing if callable(thing) else None)
    yield described("boardlab.panels.Panel", panels.Panel)
    for name in ("in_language", "number", "plural", "series_of", "tr", "tr_as", "translatable"):
        yield described(f"boardlab.language.{name}", getattr(language, name))
    match = bl.start("pig", ["Ana", "Ben"], dice=[6])
    compared = bl.compare("pig", ["random"] * 2, variants={"a": {}, "b": {}}, games=1)
    # Some members are set on each object, and not on its class.
    live = {
        bl.Match: match,
        Box: match.box,
        analysis.Simulation: compared.variants["a"],
        analysis.Comparison: compared,
        analysis.Sweep: bl.sweep("bootstraps", ["random"], over={"rounds": [1, 2]}, games=1),
        analysis.Tournament: bl.tournament("pig", ["random", "hold_at_20"], games=1),
        panels.Panel: panels.Panel(),
        kit.Table: match.progress.table,
        kit.View: match.question._view,
        kit.Question: match.question,
    }
    for owner, members in MEMBERS.items():
        for name in members.split():
            member = getattr(owner if hasattr(owner, name) else live[owner], name)
            yield described(f"{owner.__name__}.{name}", member if inspect.isfunction(member) else None)
    yield from (f"HouseRule.{item.name}" for item in fields(HouseRule))
    for name, command in cli.commands.commands.items():
        yield from (f"boardlab {name} {word}" for parameter in command.params for word in parameter.opts)
    for game in bl.catalog().values():
        yield from (f"{game.id}: asset {asset}" for asset in game.assets)
        yield from (f"{game.id}: bot {bot}" for bot in game.bots)
        yield from (
            f"{game.id}: house rule {name} = {rule.default!r}" for name, rule in game.house_rules.items()
        )


def test_the_public_names_are_those_listed():
    listed = Path(__file__).with_name("public_names.txt").read_text(encoding="utf-8").splitlines()
    assert list(public_names()) == listed


def test_the_kit_stays_small():
    assert len(kit.__all__) <= 15


if __name__ == "__main__":
    print(*public_names(), sep="\n")
