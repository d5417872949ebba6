"""A report's scripts, and their words in the current language. templates/words.js reads those."""

import re
from typing import Any

from markupsafe import Markup

from boardlab.classroom.rendering import asset
from boardlab.language import ENGLISH, current_language, number, plural, tr

MESSAGE = re.compile(r'\btr\("([^"]+)"')
PLURAL = re.compile(r'\bplural\("([^"]+)",\s*"([^"]+)"')
COUNTS = range(120)  # Among these, a language's every kind of plural occurs.


def script(has_slides: bool, takes_codes: bool) -> Markup:
    for_codes = ["experiment", "codes", "score-sheets"] * takes_codes
    names = ["words", "charts", *["slides"] * has_slides, "polls", *for_codes]
    return Markup("\n").join(asset(f"{name}.js") for name in names)


def script_words(code: str) -> dict[str, Any]:
    separators = dict(zip(",.", re.findall(r"\D", number(1_000.5, ",.1f")), strict=True))
    if current_language() == ENGLISH:
        return {"separators": separators, "messages": {}, "plurals": {}}
    from babel import Locale

    kind_of = Locale.parse(current_language()).plural_form
    # The script fills the blank, so here it is filled with itself.
    plurals = {
        one: {kind_of(count): plural(one, several, count, count="{count}") for count in COUNTS}
        for one, several in PLURAL.findall(code)
    }
    messages = {message: tr(message) for message in MESSAGE.findall(code)}
    return {"separators": separators, "messages": messages, "plurals": plurals}
