"""The shape of edition.toml, and the checks that refuse an edition that the rules could not play."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Self

import networkx as nx

from boardlab import kit
from boardlab.kit import Card
from boardlab.language import tr

from .card_text import ambition_card, career_card, limits_in_words, spending_card, tax_rows
from .cards import Ambition, Bracket, Career, Decks, Dollars, Spending, TaxTable
from .constants import DECLINE, MOST_PLAYERS
from .house_rules import TAX_TABLES, HouseRules

DECKS = ("career", "ambition", "national_debt", "saved_job")
OTHER_DAYS = ("bailout", "apology", "redistribution", "blame")
KINDS_WITH_AN_AMOUNT = ("wage_cut", *OTHER_DAYS)
KINDS = (
    *("pay_day", "tax", "national_debt", "saved_job", "lose_job", "land_career"),
    *("ambition", "organize", "vacation", *KINDS_WITH_AN_AMOUNT),
)


@dataclass(frozen=True)
class Sums:
    start: Annotated[int, range(1, 10**9 + 1)]
    jobless_wage: Dollars
    button_fee: Dollars
    tax_penalty: Dollars
    tax_rise: Dollars


@dataclass(frozen=True, kw_only=True)
class Edition(Decks):
    sums: Sums
    button_limits: tuple[Annotated[int, range(101)], ...]  # For 1 player, for 2, and so on.
    tax_tables: Mapping[str, TaxTable]
    career: Mapping[str, Career]
    ambition: Mapping[str, Ambition]
    national_debt: tuple[Spending, ...]
    saved_job: tuple[Spending, ...]
    source: str = ""  # Of the facts on those two decks.

    WORDS = (*Decks.WORDS, "source", "programme", "agency")

    @cached_property
    def spending(self) -> Mapping[str, Mapping[str, Spending]]:
        """The two decks of facts, by deck and key."""
        decks = {"national_debt": self.national_debt, "saved_job": self.saved_job}
        return {deck: {card.key: card for card in cards} for deck, cards in decks.items()}

    @cached_property
    def amounts(self) -> Mapping[str, int]:
        """The sum printed on each cell."""
        return {cell.key: cell.amount for track in self.tracks.values() for cell in track.cells}

    @cached_property
    def mean_wage(self) -> int:
        """What a career drawn blind pays on an average Pay Day."""
        return sum(career.mean_wage for career in self.career.values()) // len(self.career)

    @classmethod
    def completed(cls, changes: dict[str, Any]) -> dict[str, Any]:
        """A bracket with no `tax` carries on from the one below. In a file or a save, it has to mean 0."""
        tables = changes.get("tax_tables")
        for taxes in tables.values() if isinstance(tables, dict) else ():
            match taxes:
                case {"brackets": [*rows]}:
                    for below, row in pairwise(rows):
                        _carry_on(below, row)
        return changes

    def doubts(self, house_rules: HouseRules) -> Sequence[str]:
        rise = self.sums.tax_rise if house_rules.higher_taxes else 0
        return [
            f"in tax_tables.{name}, the tax falls from {self.dollars(taxes.due(row.start - 1))} to "
            f"{self.dollars(row.tax)} when a player reaches {self.dollars(row.start)}. To carry on from "
            f"the bracket below, give that bracket tax = {TaxTable((below,)).due(row.start) - rise}."
            for name, taxes in self.tax_tables.items()
            for below, row in pairwise(taxes.brackets)
            if row.tax < taxes.due(row.start - 1)
        ]

    def board_doubts(self, board: kit.Board) -> Iterator[str]:
        start = board.cells_of("pay_day")[0]
        yield from self.unreached(board, [start])
        # Pawns may leave the start for good, as long as wages are paid somewhere on their way.
        ahead = nx.bfs_layers(board, list(board[start]))
        if not any(board.kinds[cell] == "pay_day" for cells in ahead for cell in cells):
            yield f"no pawn comes back to {start!r} or reaches another 'pay_day', so wages are paid once."

    def adapted(self, house_rules: HouseRules) -> Self:
        if house_rules.tax_holiday:
            no_tax = TaxTable((Bracket(start=0),), tr("Tax holiday"))
            return replace(self, tax_tables=dict.fromkeys(self.tax_tables, no_tax))
        rise = self.sums.tax_rise if house_rules.higher_taxes else 0
        tax_tables = {
            name: replace(taxes, brackets=tuple(replace(row, tax=row.tax + rise) for row in taxes.brackets))
            for name, taxes in self.tax_tables.items()
        }
        return replace(self, tax_tables=tax_tables)

    def blanks(self, house_rules: HouseRules) -> Mapping[str, str]:
        """Rules name their sums by blanks, so that they stay true when a teacher changes one."""
        days = [cell for track in self.tracks.values() for cell in track.cells]
        first_day = next(day for day in days if day.kind == "pay_day")
        return {name: self.dollars(amount) for name, amount in asdict(self.sums).items()} | {
            **{f"{name}_deck": deck.label for name, deck in self.decks.items()},
            "first_day": f"{first_day.label} ({first_day.note})" if first_day.note else first_day.label,
            "apology_day": next((day.label for day in days if day.kind == "apology"), tr("a day of apology")),
            "tax_rows": "".join(f"\n{row}" for row in tax_rows(self, self.tax_tables[house_rules.tax_table])),
            "button_limits": limits_in_words(self.button_limits),
        }

    def appendices(self) -> Mapping[str, Sequence[str]]:
        cited = [card for card in (*self.national_debt, *self.saved_job) if card.reference]
        lines = [card.source for card in sorted(cited, key=lambda card: card.reference or 0)]
        parts = {
            tr("Jumps"): self._jumps_in_words(),
            tr("References"): [self.source, *lines] if lines else [],
        }
        return {heading: paragraphs for heading, paragraphs in parts.items() if paragraphs}

    def _jumps_in_words(self) -> list[str]:
        cells = [cell for track in self.tracks.values() for cell in track.cells]
        names = {cell.key: f"{cell.label} ({cell.note})" if cell.note else cell.label for cell in cells}
        return [
            tr(
                "If you land on {cell}: {roll} The day that you jump from counts as passed.",
                cell=names[cell.key],
                roll=self.roll_for_jumps((names[jump.to], jump.chance or 0) for jump in cell.jumps),
            )
            for cell in cells
            if cell.jumps
        ]

    def check_position(self, table: Any) -> None:
        for player in table.players:
            if player.career is not None:
                self.expect("start.players", "career", player.career, self.career)
            for cell in (player.cell, *player.buttons):
                self.expect("start.players", "cell", cell, self.amounts)
        if not set(DECKS) <= table.decks.keys():
            self.refuse("start.decks", "a deck is missing.")

    def cards(self, house_rules: HouseRules) -> Mapping[str, Mapping[str, Card]]:
        return {
            "career": {key: career_card(self, card) for key, card in self.career.items()},
            "ambition": {key: ambition_card(self, card) for key, card in self.ambition.items()},
        } | {
            deck: {key: spending_card(self, deck, card) for key, card in cards.items()}
            for deck, cards in self.spending.items()
        }

    def swapped_card(self, key: str) -> Card:
        """An ambition card as it reads on a streak."""
        return ambition_card(self, self.ambition[key], swapped=True)

    def check(self, board: kit.Board) -> None:
        self._check_board(board)
        self._check_tax_tables()
        self._check_decks()
        self._check_careers()
        if len(self.button_limits) != MOST_PLAYERS:
            self.refuse("button_limits", f"expected {MOST_PLAYERS} numbers: for 1 player, for 2, and so on.")

    def _check_board(self, board: kit.Board) -> None:
        for cell, kind in board.kinds.items():
            place = f"tracks.{board.nodes[cell]['track']}, the cell {cell!r}"
            self.expect(place, "kind of day", kind, KINDS)
            if cell == DECLINE:
                self.refuse(place, "that key is the answer of a player who picks no cell. Use another.")
            if cell not in board.steps:
                self.refuse(
                    place, "a pawn cannot walk on from here. Close the ring with a step (in a file, `next`)."
                )
            for target in board.jumps[cell]:
                if target not in board.chances.get(cell, ()):
                    self.refuse(
                        place, f"its jump to {target!r} needs a `chance`: 0.5 for half, or 1 for always."
                    )
            if kind in KINDS_WITH_AN_AMOUNT and not self.amounts[cell]:
                self.refuse(place, f"a day of the kind {kind!r} needs an `amount` above 0.")
            if kind not in KINDS_WITH_AN_AMOUNT and self.amounts[cell]:
                self.refuse(place, f"an `amount` would do nothing on a day of the kind {kind!r}.")
        if not board.cells_of("pay_day"):
            self.refuse("tracks", "everybody starts on a cell of the kind 'pay_day', and there is none.")

    def _check_tax_tables(self) -> None:
        for name in TAX_TABLES:
            if name not in self.tax_tables:
                self.refuse(
                    f"tax_tables.{name}", "this is missing. Yours can stand beside it, under another name."
                )
        for name, taxes in self.tax_tables.items():
            starts = [bracket.start for bracket in taxes.brackets]
            if starts[:1] != [0] or not _rising(starts):
                self.refuse(
                    f"tax_tables.{name}.brackets", "the first must start at 0, and each above the one before."
                )

    def _check_decks(self) -> None:
        self.expect_all("decks", "deck", self.decks, DECKS)
        for deck in DECKS:
            if not getattr(self, deck):
                self.refuse(deck, "expected at least one card.")
        for key, card in self.ambition.items():
            if not 0 < len(set(card.wins)) == len(card.wins) < 6:
                self.refuse(f"ambition.{key}.wins", "expected from one to five different faces of a die.")
        for deck in self.spending:
            for spending in getattr(self, deck):
                if not spending.key or (spending.year is None) != (spending.millions is None):
                    place = f"{deck}, the card {spending.key!r}"
                    self.refuse(place, "it needs a key, and both `year` and `millions` or neither.")
            key, copies = Counter(card.key for card in getattr(self, deck)).most_common(1)[0]
            if copies > 1:
                self.refuse(deck, f"{copies} cards have the key {key!r}. Give each its own.")

    def _check_careers(self) -> None:
        if len(self.career) <= MOST_PLAYERS:
            self.refuse(
                "career", f"expected at least {MOST_PLAYERS + 1} cards: one for each player, and one to swap."
            )
        for key, career in self.career.items():
            rolls = [wage.up_to for wage in career.wages]
            if rolls[-1:] != [12] or not _rising(rolls):
                self.refuse(
                    f"career.{key}.wages", "each `up_to` must be above the one before, and the last 12."
                )


def _carry_on(below: object, row: object) -> None:
    """Anything that is no bracket is left as it is, for the edition's check to refuse."""
    if isinstance(below, dict) and isinstance(row, dict) and "tax" not in row:
        match below.get("start"), below.get("tax", 0), below.get("percent", 0), row.get("start"):
            case int(start), int(tax), int(percent), int(end) if start < end:
                row["tax"] = TaxTable((Bracket(start, tax, percent),)).due(end)


def _rising(numbers: list[int]) -> bool:
    return all(lower < higher for lower, higher in pairwise(numbers))
