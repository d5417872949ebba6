"""The rules for paper: a quick start, and a reference by cell. A rule that is off is in neither."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from unicodedata import normalize

from boardlab.engine.box import Box
from boardlab.engine.game import as_title
from boardlab.engine.paper import Part, Passage
from boardlab.language import number, tr, tr_as


class Entry(NamedTuple):
    title: str
    text: str
    icon: str = ""


class Section(NamedTuple):
    title: str
    entries: list[Entry]
    numbered: bool = False


class Rulebook:
    def __init__(self, box: Box) -> None:
        self.box, self.chosen = box, vars(box.house_rules)
        self.standard = box.standard  # An older edition has no words for paper, and gets these.
        self.replaced = {**self.standard.paper.rules, **box.edition.paper.rules}
        self.blanks = {name: self._value(name) for name in self.chosen if self._needs_words(name)}
        self.blanks |= box.blanks

    def quick_start(self) -> list[Section]:
        """A game that has none written gets all of its rules but those of cells."""
        if parts := self.box.edition.paper.quick_start or self.standard.paper.quick_start:
            return self._sections(parts)
        elsewhere = {*map(self._rule_of, self.box.board), *self._changed()}
        keys = [key for key in self.box.rules if key not in elsewhere and not self._is_off(key)]
        entries = [Entry(self.box.rule(key).title, self._text(key)) for key in keys]
        return [Section(tr("How to play"), entries)]

    def house_rules(self) -> list[Entry]:
        """Those that differ from the game's usual ones."""
        entries = []
        for name in self._changed():
            text = "" if self._is_off(name) else self._text(name)
            title = f"{tr(as_title(name))}: {self._value(name)}"
            entries.append(Entry(title, text or tr(self.box.game.house_rules[name].help)))
        return entries

    def cells(self) -> list[Section]:
        """By track, or in the order of the alphabet if one name can lie on several tracks."""
        board, tracks = self.box.board, dict[str, dict[Entry, None]]()
        for cell, about in board.nodes(data=True):
            if text := self.box.edition.explained(cell) or self._text(self._rule_of(cell)):
                heading = board.graph.get("tracks", {}).get(about.get("track"), "")
                tracks.setdefault(heading, {})[Entry(about["label"], text, about["icon"])] = None
        entries = [entry for track in tracks.values() for entry in track]
        if len(tracks) > 1 and len({entry.title for entry in entries}) == len(entries):
            return [Section(heading, list(_merged(track))) for heading, track in tracks.items()]
        entries.sort(key=_place_in_alphabet)
        return [Section(tr("Every cell, from A to Z"), list(_merged(entries)))] if entries else []

    def further_rules(self) -> list[Section]:
        sections = self._sections(self.box.edition.paper.reference or self.standard.paper.reference)
        # Paper has words of its own for most rules, and a teacher's rewording must not get lost behind them.
        shown = [*self.quick_start(), *self.cells(), Section("", self.house_rules())]
        printed = {entry.text for section in shown for entry in section.entries}
        reworded = [
            Entry(self.box.rule(key).title, self.box.rule(key).text)
            for key, rule in self.box.edition.rules.items()
            if rule.text != self.standard.rules[key].text and not self._is_off(key)
        ]
        if reworded := [entry for entry in reworded if entry.text not in printed]:
            sections.append(Section(tr("As this edition words them for a screen"), reworded))
        for heading, paragraphs in (self.box.edition.appendices() or self._jumps()).items():
            sections.append(Section(heading, [Entry("", text) for text in paragraphs if text]))
        return sections

    def _jumps(self) -> dict[str, list[str]]:
        """What to roll for each jump, in a game that has no words of its own for paper."""
        board = self.box.board
        if self.standard.paper.quick_start or not board.chances:
            return {}
        lines = []
        for cell, chances in board.chances.items():
            roll = self.box.edition.roll_for_jumps((board.labels[to], chances[to]) for to in chances)
            lines.append(f"{board.labels[cell]}: {roll}")
        return {tr("Jumps"): lines}

    def _sections(self, parts: Iterable[Part]) -> list[Section]:
        sections = [Section(part.title, self._entries(part.passages), part.numbered) for part in parts]
        return [section for section in sections if section.entries]

    def _entries(self, passages: Iterable[Passage]) -> list[Entry]:
        return [
            Entry(passage.title, self.box.fill(passage.text, **self.blanks))
            for passage in passages
            if (not passage.when or self._holds(passage.when)) and not self._holds(passage.unless)
        ]

    def _rule_of(self, cell: Any) -> str:
        kind = self.box.board.kinds[cell]
        return kind if kind in self.replaced or kind in self.box.rules else str(cell)

    def _text(self, key: str) -> str:
        if key in self.replaced:
            return " ".join(entry.text for entry in self._entries(self.replaced[key]))
        return self.box.rules[key].text if key in self.box.rules else ""

    def _changed(self) -> list[str]:
        usual = self.box.game.house_rules
        return [name for name in usual if self.chosen[name] != usual[name].default and name != "labels"]

    def _holds(self, condition: str) -> bool:
        name, _, choice = condition.partition("=")
        return name in self.chosen and (self.chosen[name] == choice if choice else not self._is_off(name))

    def _is_off(self, name: str) -> bool:
        """A rule that is named like a house rule is that house rule's. A rent cap of 0 is still a cap."""
        if name not in self.chosen:
            return False
        value, rule = self.chosen[name], self.box.game.house_rules[name]
        return value is None or value is False or not (value or rule.default or rule.optional)

    def _needs_words(self, name: str) -> bool:
        return isinstance(self.chosen[name], tuple) or self.box.game.house_rules[name].kind == "share"

    def _value(self, name: str) -> str:
        value = self.chosen[name]
        if isinstance(value, tuple):
            seats = enumerate(value, 1)
            return ", ".join(tr("{amount} for seat {seat}", amount=it, seat=seat) for seat, it in seats)
        if isinstance(value, bool) or value is None:
            return tr_as("house rule", "on") if value else tr_as("house rule", "off")
        if isinstance(value, str):
            title = as_title(value)
            return value.replace("_", " ") if tr(title) == title else tr(title)
        is_share = self.box.game.house_rules[name].kind == "share"
        return f"{number(100 * value, 'g')}%" if is_share else number(value)


def _place_in_alphabet(entry: Entry) -> tuple[int, str]:
    """Numbers come last, by size. Neither an accent nor an opening mark moves a word."""
    letters = (it for it in normalize("NFD", entry.title.casefold()) if it.isalnum() or it == " ")
    return len(entry.title) * entry.title.isdigit(), "".join(letters)


def _merged(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Each name once for each rule that it has. Cells that show only a number share one entry."""
    groups: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        groups.setdefault(("" if entry.title.isdigit() else entry.title, entry.text), []).append(entry)
    for first, *others in groups.values():
        titles = dict.fromkeys(entry.title for entry in (first, *others))
        icon = first.icon if all(other.icon == first.icon for other in others) else ""
        yield Entry(", ".join(titles), first.text, icon)
