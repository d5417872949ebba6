"""Reading TOML that was typed by somebody who does not program: what is wrong, and on which line."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from boardlab.engine.schema import DEEPEST_NESTING, MOST_VALUES, within
from boardlab.errors import BadFile, quoted

_STRING = r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
_LITERAL = r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"""
_WORDS = re.compile(rf"{_STRING}|{_LITERAL}|#[^\n]*", re.DOTALL)
_TOKEN = re.compile(rf"""{_WORDS.pattern}|[\n\[\]{{}}=,.]|[^\s\[\]{{}}=,.#"']+""", re.DOTALL)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.\n=,]*+){{{2 * DEEPEST_NESTING}}}")

_NUMBER = "Write a number as bare digits, such as 1200 or 1_200"
# The first that fits is the advice. Each is sought in the line, with its texts and comment taken out.
_SLIPS = {
    "^```": "Delete this line, and any other with ```.",
    "[“”„‘’«»]": 'Curly quotes do not work here. Type straight ones: ".',
    "[\xa0\u2000-\u200b\u202f\ufeff]": "It holds an invisible character. Delete its spaces, and retype them.",
    "[−–—]\\s*\\d": "That dash is not the keyboard's minus sign. Type -.",
    r"[=\[,]\s*-?[$€£¥]\s*-?\d|\d\s*[$€£¥%]": f"{_NUMBER}, with no sign for money or percent.",
    r"=\s*-?\d{1,3}([, .]\d{3})+\b": f"{_NUMBER}, with no comma or space in it.",
    r"=\s*-?\d+,\d": "A comma cannot be part of a number. Write a whole number, or use a point: 0.5.",
    r"=\s*-?\.\d": "Put a 0 before the point: 0.5.",
    r"=\s*-?0\d": "A number cannot begin with 0.",
    r"=\s*-?\d+\s*[a-zA-Z]+\s*($|[,}])": f"{_NUMBER}. Text goes in quotes.",
    r"(?i)=\s*(?!(?-i:true|false))(true|false|yes|no|on|off)\s*($|[,}])": "Write true or false.",
    r"=\s*($|[,}])": 'Expected a value after the =. A colour goes in quotes: "#1a7f5a".',
    r"=\s*(?!true|false)[^\W\d]": 'Text must stand between straight quotes, as in title = "Flat tire".',
    r'""\s*[\w.]+\s*=|\d\s+[\w.]+\s*=|}\s*{': "A comma is missing between two entries.",
    r'""\s*\w|""""': "The text ends too soon. For a quotation inside it, use 'single quotes'.",
    r"^\s*\[\[?[^\]]*$|^\s*\[\[[^\]]*\]\s*$": "The heading needs its closing bracket.",
    r"^\s*\[[^\]=,]*(\w\s+\w|[^\x00-\x7f]|['&!?/])": "A name in a heading takes only a to z, digits and _.",
    r"^\s*\w+\s*:": "Write = after the key, and not a colon.",
    r"^\s*[\w.]+(\s+\w+)+\s*=": "A key cannot hold a space. Use _ in its place.",
    r"^\s*[^\W\d][^=]*$": "Expected key = value. Keep a text on one line, and begin a remark with #.",
    r",\s*}": "Take out the comma before the }.",
    r"{[^}\[]*$": "The closing } is missing. All that is between { and } goes on one line.",
    r"=.*,\s*$(?<!},)(?<!],)": "Take out the comma at the end of the line.",
}


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """The content of `text`, or a BadFile that says how to mend it. `name` is for messages."""
    if text.startswith("{\\rtf"):
        raise BadFile(f"{name} is rich text (RTF). Save it as plain text.")
    # Checked first, since the parser's time and memory grow with the square of a dotted key's length.
    if sum(map(text.count, "=,[{\n\"'#")) > 10 * MOST_VALUES:
        raise BadFile(f"{name} holds far more than an edition may: over {MOST_VALUES:,} values.")
    bare = _WORDS.sub('""', text)
    if sum(map(bare.count, "=,[.")) > 2 * MOST_VALUES:
        raise BadFile(f"{name} holds far more than an edition may: over {MOST_VALUES:,} values.")
    too_deep = BadFile(f"{name} is nested too deeply: the limit is {DEEPEST_NESTING} tables or lists.")
    if _LONG_DOTTED_KEY.search(bare):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise BadFile(f"{name}, {_explained(text, str(error))}") from None
    except ValueError:
        raise BadFile(f"{name} holds a number with thousands of digits.") from None


def _explained(text: str, complaint: str) -> str:
    lines = text.split("\n")
    found = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    number = int(found[1]) if found else len(text.rstrip().split("\n"))
    advice = _advice(lines[number - 1], complaint)
    if "Unterminated string" in complaint and '"""' in text and not found:
        number = text.count("\n", 0, text.rindex('"""')) + 1
        advice = 'A text that begins with """ must end with """, here or further up.'
    elif not complaint.startswith("Cannot") and (unfinished := _unfinished(lines, number, complaint)):
        number, advice = unfinished
    return f"line {number:,}: cannot read {quoted(lines[number - 1].strip(), 100)}. {advice}"


def _bare(line: str) -> str:
    return _WORDS.sub(lambda words: "" if words[0][0] == "#" else '""', line[:1_000]).rstrip(" \t")


def _advice(line: str, complaint: str) -> str:
    if complaint.startswith(("Cannot", "Duplicate")):
        if line.lstrip().startswith("["):
            return "This heading is used twice. Give a new card a name of its own, or delete one of the two."
        return "A key here is given twice. Delete one, or give a new card a [heading] of its own."
    if re.search("Unescaped|hex value|Unicode scalar", complaint):
        return "In a text, write a backslash twice: \\\\."
    words = [found for found in _WORDS.findall(line[:5_000]) if found[0] == '"']
    if any(found == '"' or found[-1] != '"' for found in words) and not re.search("[“„]", _bare(line)):
        curly = " A curly one does not count." if "”" in line else ""
        return f'A quote is missing. A text has a straight " at each end, on the same line.{curly}'
    fallback = f"Look for a missing or extra quote, comma or bracket ({complaint.partition(' (at ')[0]})."
    return next((advice for slip, advice in _SLIPS.items() if re.search(slip, _bare(line))), fallback)


def _unfinished(lines: list[str], number: int, complaint: str) -> tuple[int, str] | None:
    """A list that lacks a comma or its end shows only on the next line that holds anything."""
    earlier = range(number - 1, max(0, number - 200), -1)
    above = next((other for other in earlier if _bare(lines[other - 1]).strip()), None)
    if above is None:
        return None
    here, before = _bare(lines[number - 1]).strip(), _bare(lines[above - 1])
    starts_anew = re.match(r"\[+[a-z][\w.]*\]+$|[\w.]+\s*=", here)
    in_a_list = "Unclosed array" in complaint or before.endswith((",", "["))
    if in_a_list and starts_anew and (before.endswith((",", "[")) or here.count("[") == here.count("]")):
        return above, "The list is never closed. Put a ] after its last entry."
    if in_a_list and before.endswith("}") and here.startswith("{"):
        return above, "Put a comma at the end of this line, since another entry follows."
    return None


def line_of(text: str, place: str, why: str) -> int | None:
    """The line of valid TOML that a mistake is on: that of a word which `why` quotes, or that of `place`."""
    place, _, named = place.partition(", the ")  # As in "tracks.year, the cell 'jan_1'".
    found = list(_Reader(text).places())
    lines = {at: line for at, _, line in reversed(found)}

    def inside(outer: str) -> list[tuple[str, str, int]]:
        return [
            entry for entry in found if not outer or f"{entry[0]}.".startswith((f"{outer}.", f"{outer} ("))
        ]

    for at, word, _ in inside(place) if named else ():
        if at.endswith(".key") and repr(word) in named:
            place = at.removesuffix(".key")
            break
    if culprit := re.search(r"""(?<!\w)('[^']*'|"[^"]*")""", why.partition(" Did you mean")[0]):
        meant = [(at.count("."), line) for at, word, line in inside(place) if quoted(word) == culprit[0]]
        if meant:
            return min(meant)[1]
    while place and place not in lines:
        place = place[: max(place.rfind("."), place.rfind(" ("), 0)]
    return lines.get(place)


class _Reader:
    """Walks valid TOML for what tomllib does not keep: the line of each key and value."""

    def __init__(self, text: str) -> None:
        self._tokens: list[tuple[str, int]] = []  # The next is last.
        line = 1
        for token in _TOKEN.findall(text + "\n"):
            if token[0] != "#":
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens.reverse()
        self._entries: dict[str, int] = {}  # How many tables each [[heading]] has had.

    def places(self) -> Iterator[tuple[str, str, int]]:
        """Each place, named as `schema` names it, with a key or a value that is there, and its line."""
        table = ""
        while self._tokens:
            if self._take("["):
                is_listed, line = self._take("["), self._tokens[-1][1]
                steps = list(self._key("", is_listed))
                yield from steps
                table = steps[-1][0]
                yield table, "", line
                while self._take("]"):
                    pass
            elif not self._take("\n"):
                yield from self._pair(table)

    def _take(self, *wanted: str) -> bool:
        return self._tokens[-1][0] in wanted and bool(self._tokens.pop())

    def _key(self, place: str, is_listed: bool = False) -> Iterator[tuple[str, str, int]]:
        more = True
        while more:
            token, line = self._tokens.pop()
            key, more = _unquoted(token), self._take(".")
            place = within(place, key)
            yield place, key, line
            if is_listed and not more:
                self._entries[place] = self._entries.get(place, -1) + 1
            if place in self._entries:
                place = within(place, self._entries[place])
                yield place, "", line

    def _pair(self, table: str) -> Iterator[tuple[str, str, int]]:
        steps = list(self._key(table))
        yield from steps
        self._take("=")
        yield from self._value(steps[-1][0])

    def _value(self, place: str) -> Iterator[tuple[str, str, int]]:
        token, line = self._tokens.pop()
        yield place, _unquoted(token), line
        if token not in ("[", "{"):
            while self._tokens[-1][0] not in (",", "]", "}", "\n"):
                self._tokens.pop()
            return
        index = 0
        while not self._take("]", "}"):
            if not self._take(",", "\n"):
                yield from self._pair(place) if token == "{" else self._value(within(place, index))
                index += 1


def _unquoted(token: str) -> str:
    return str(tomllib.loads(f"text = {token}")["text"]) if token[0] in "\"'" else token
