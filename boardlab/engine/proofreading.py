"""Mistakes in an edition that would not stop play, such as a misspelled blank, and so could go unnoticed.

The edition inside a save is not proofread, since a save must open in every later release.
"""

import json
import re
from collections.abc import Iterable

from boardlab.engine.board_edits import EDITED_GRAPH
from boardlab.engine.box import ENGINE_RULES, Box
from boardlab.engine.sentences import ANY_RULE, DEFAULTS, blanks_of
from boardlab.errors import quoted, unknown
from boardlab.files.schema import refuse, walk

_BRACES = re.compile(r"\{([^{}]*)\}")
_IS_FILLED = re.compile(r"(goal|classroom\.goal|rules\.[^.]+\.(classroom\.)?text|story\..+|paper\..+\.text)")


def proofread(box: Box) -> None:
    content, standard = json.loads(box.edition_json), json.loads(box.game.standard_edition)
    content.pop(EDITED_GRAPH, None)
    # A sweep makes an edition for each of its points, so the parts that are standard are not read.
    edited = {key: part for key, part in content.items() if part != standard.get(key)}
    before = {key: part for key, part in standard.items() if key in edited}
    usual = {place: text for place, _, text in walk(before) if isinstance(text, str)}
    for place, _, text in walk(edited):
        if isinstance(text, str) and text != usual.get(place):
            _check_text(box, place, text, usual.get(place, ""))
    for reason, sentences in box.edition.story.items():
        box.edition.expect("story", "rule", reason, [*box.rules, *ENGINE_RULES, ANY_RULE])
        said = [*standard.get("story", {}).get(reason, ()), *standard.get("story", {}).get(ANY_RULE, ())]
        for key in sentences:
            if blanks_of(key) is None:
                box.edition.expect(f"story.{reason}", "sentence", key, [*said, *DEFAULTS])
    _check_paper(box, standard.get("paper", {}).get("rules", ()))
    # [look] may still name a standard cell or kind that the edition has removed.
    look, own = box.edition.look, standard.get("look", {})
    for kind in look.kinds:
        box.edition.expect("look.kinds", "kind", kind, [*box.board.kinds.values(), *own.get("kinds", ())])
    for cell in look.cells:
        box.edition.expect("look.cells", "cell", cell, map(str, [*box.board, *own.get("cells", ())]))


def _check_paper(box: Box, usual_rules: Iterable[str]) -> None:
    paper, house_rules = box.edition.paper, box.offered
    known = [*usual_rules, *box.rules, *house_rules, *box.board.kinds.values(), *map(str, box.board)]
    for key in paper.rules:
        box.edition.expect("paper.rules", "rule", key, dict.fromkeys(known))
    choices = [f"{name}={choice}" for name, rule in house_rules.items() for choice in rule.choices]
    for place, passage in paper.passages():
        for condition in filter(None, (passage.when, passage.unless)):
            box.edition.expect(place, "house rule", condition, [*house_rules, *choices])


def _check_text(box: Box, place: str, text: str, usual: str) -> None:
    if place.endswith(".icon") and text.startswith("??"):
        refuse(
            place,
            "this picture has turned into question marks, as happens when a file is saved as ANSI. "
            "Put the pictures back, or take out their lines, and save the file as UTF-8.",
        )
    # A question may fill further blanks in its rule's text. The standard edition's text shows which.
    of_questions = [blank.partition(":")[0] for blank in _BRACES.findall(usual)]
    known = [*vars(box.house_rules), *box.blanks, *of_questions]
    if place.startswith("story."):
        known += ["player", "rule", *(blanks_of(place.rpartition(".")[2]) or ())]
    for blank in _BRACES.findall(text):
        name, colon, asset = blank.partition(":")
        if not _IS_FILLED.fullmatch(place):
            refuse(
                place,
                f"{quoted('{' + blank + '}')} would be shown as it is: blanks in braces are filled only in "
                "the goal, the text of a rule and the story. Write out what it stands for.",
            )
        if name not in known:
            refuse(place, unknown("blank in braces:", name, known))
        if colon and asset not in box.game.assets:
            refuse(place, unknown(f"asset in the blank {{{name}:…}}:", asset, box.game.assets))
    if _IS_FILLED.fullmatch(place) and re.search("[{}]", _BRACES.sub("", text)):
        refuse(place, "a blank needs one brace on each side, and here one is missing or doubled.")
