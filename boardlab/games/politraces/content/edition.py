"""The shape of edition.toml, and the checks that refuse an edition that the rules could not play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, Self

from boardlab import kit
from boardlab.kit import Board, Card
from boardlab.language import plural, tr

from .card_text import (
    cell_name,
    chance_card,
    debate_card,
    property_card,
    role_label,
    some_resources,
    visitors,
)
from .cards import ChanceCard, Count, DebateCard, Institution, Property, Term
from .constants import (
    ASIDE,
    BACKERS_PROMISE,
    BIG_CIRCLE,
    CAMPAIGN,
    EXCHANGE_RATE,
    JAIL,
    OIL_DERRICK,
    RESORT,
    RESOURCES,
    ROLES,
    SMALL_CIRCLE,
    TERMS_ON_A_CARD,
    VOTES,
)
from .house_rules import HouseRules
from .paper_text import jumps_in_words, roles_in_words, sector_roll

Positive = Annotated[int, range(1, 101)]

ANYWHERE = ("chance", "debate", "channel", "hospital", "casino", "party")
KINDS = {
    **dict.fromkeys(ROLES, ("start", "award", "training", "forum", "setback", "another_sector", *ANYWHERE)),
    BIG_CIRCLE: ("market", "crisis", "vacation", *ANYWHERE),
    SMALL_CIRCLE: ("campaign", "auction", "pr", "litigation", "protest", *ANYWHERE),
    ASIDE: (JAIL, RESORT),
}
STARTS_JUMPED_TO = {"setback": 1, "crisis": 1, "another_sector": len(ROLES) - 1}
# The jumps from these kinds are part of their own rule, or would come in the middle of one.
NO_SHORTCUTS = (*STARTS_JUMPED_TO, "vacation", "start", JAIL, RESORT)
FEWEST_MARKETS = 3  # Two may become Debates, and Jail needs one as its way out.
# Properties and kept cards are offered beside these options, so none may have the same key.
TAKEN_KEYS = (
    *RESOURCES,
    VOTES,
    *("roll", "end_turn", "back", "candidacy", "exchange", "buy_votes", "trade", "crisis_sale"),
    *("decline", "raise_funds", "comply", "ask_all", "ask_part"),
)


@dataclass(frozen=True)
class Talk:
    terms_a_minute: Positive
    percent_guessed: Count
    percent_liked: Count
    quiz_a_minute: Positive
    speech_seconds: Annotated[int, range(5, 601)]


@dataclass(frozen=True)
class QuickStart:
    rounds: Positive
    debates: Count
    speech_seconds: Annotated[int, range(5, 601)]
    offers: Count
    own_above_fee: Count
    others_below_fee: Count
    votes: Count

    def resources(self, fee: int) -> tuple[int, int]:
        """How many a player starts with: of their own resource, and of each other."""
        return fee + self.own_above_fee, max(0, fee - self.others_below_fee)


@dataclass(frozen=True, kw_only=True)
class Edition(kit.Edition):
    WORDS: ClassVar[tuple[str, ...]] = (*kit.Edition.WORDS, "topics", "meaning")
    BOT_PROMISES: ClassVar[tuple[str, ...]] = (BACKERS_PROMISE,)

    institutions: Mapping[str, Institution]
    investments: Mapping[str, Property] = field(default_factory=dict)
    chance: Mapping[str, ChanceCard]
    debates: tuple[DebateCard, ...]
    tough_debates: tuple[DebateCard, ...]
    talk: Talk
    quick_start: QuickStart

    @cached_property
    def properties(self) -> Mapping[str, Property]:
        return MappingProxyType({**self.institutions, **self.investments})

    @cached_property
    def terms(self) -> Mapping[str, tuple[Term, ...]]:
        """The terms on each card of the Debate deck in play."""
        return MappingProxyType({card.key: card.terms for card in self.debates})

    @cached_property
    def track_of(self) -> Mapping[str, str]:
        return MappingProxyType(
            {cell.key: name for name, track in self.tracks.items() for cell in track.cells}
        )

    @cached_property
    def entrances(self) -> Mapping[str, str]:
        """The cell at which each sector joins the Big Circle."""
        return MappingProxyType({role: self.tracks[role].cells[-1].next or "" for role in ROLES})

    @cached_property
    def shortcuts(self) -> Mapping[str, Mapping[str, float]]:
        """Jumps that an edition adds, with their chances. Only running as a Candidate changes Circles."""
        found: dict[str, dict[str, float]] = {}
        for name, track in self.tracks.items():
            within_reach = (SMALL_CIRCLE,) if name == SMALL_CIRCLE else (*ROLES, BIG_CIRCLE)
            for cell in track.cells:
                for jump in cell.jumps:
                    if (
                        jump.chance
                        and cell.kind not in NO_SHORTCUTS
                        and self.track_of[jump.to] in within_reach
                    ):
                        found.setdefault(cell.key, {})[jump.to] = jump.chance
        return MappingProxyType({cell: MappingProxyType(targets) for cell, targets in found.items()})

    def worth(self, key: str) -> int:
        """What one property, card, Vote or resource counts as in a deal, in resources."""
        if key in self.properties:
            return self.properties[key].worth
        return EXCHANGE_RATE if key == VOTES else 1

    def adapted(self, house_rules: HouseRules) -> Self:
        circle = self.tracks[BIG_CIRCLE]
        markets = [cell for cell in circle.cells if cell.kind == "market"]
        # The Markets that become Debates lie on opposite sides of the board.
        turned = [markets[len(markets) // 2 - 1], markets[-1]][: house_rules.extra_debates]
        debate = self.rules["debate"].title if "debate" in self.rules else tr("Debate")
        cells = [
            replace(cell, kind="debate", label=debate) if cell in turned else cell for cell in circle.cells
        ]
        # The cell by which a pawn leaves the Resort does not act, and `landing_odds` must know that too.
        aside = self.tracks[ASIDE]
        exits = tuple(replace(cell, safe_exit=True) for cell in aside.cells)
        changed = {BIG_CIRCLE: replace(circle, cells=tuple(cells)), ASIDE: replace(aside, cells=exits)}
        debates = self.tough_debates if house_rules.tough_debates else self.debates
        return replace(self, tracks={**self.tracks, **changed}, debates=debates)

    def blanks(self, house_rules: HouseRules) -> Mapping[str, str]:
        price = house_rules.vote_price or tr("none, for Votes are not on sale")
        return {"jail": cell_name(self, JAIL), "vote_price": str(price)} | self._paper_blanks(house_rules)

    def _paper_blanks(self, house_rules: HouseRules) -> dict[str, str]:
        quick, derrick = self.quick_start, self.institutions.get(OIL_DERRICK)
        own, others = quick.resources(house_rules.fee)
        return {
            "roles": roles_in_words(self),
            "first_role": role_label(self, ROLES[0]),
            "oil_derrick": derrick.title if derrick else tr("Oil Derrick (which this edition leaves out)"),
            "sector_roll": sector_roll(house_rules.harder_dice),
            "party_rate": some_resources(house_rules.party_rate),
            "speech_seconds": str((quick if house_rules.quick_start else self.talk).speech_seconds),
            "quick_own": str(own),
            "quick_others": str(others),
            "quick_votes": self.in_words(VOTES, quick.votes),
            "quick_rounds": str(quick.rounds),
            "quick_offers": plural("{count} deal", "{count} deals", quick.offers),
        }

    def glossary(self) -> Mapping[str, str]:
        return {term.en: term.word for card in (*self.tough_debates, *self.debates) for term in card.terms}

    def appendices(self) -> Mapping[str, Sequence[str]]:
        topics = {
            tr("Speech topics: {title}", title=card.title): [
                f"{face}. {topic}" for face, topic in enumerate(card.topics, 1)
            ]
            for card in self.institutions.values()
            if card.effect == "speech"
        }
        jumps = list(jumps_in_words(self, self.shortcuts))
        return {tr("Jumps on this board"): jumps, **topics} if jumps else topics

    def cards(self, house_rules: HouseRules) -> Mapping[str, Mapping[str, Card]]:
        income = 2 if house_rules.investments else 1
        decks = {
            "chance": {key: chance_card(self, card) for key, card in self.chance.items()},
            "institutions": {
                key: property_card(self, card, tr("Institution"), income, visitors(self, key, card))
                for key, card in self.institutions.items()
            },
            "debates": {key: debate_card(terms) for key, terms in self.terms.items()},
        }
        if house_rules.investments:
            decks["investments"] = {
                key: property_card(self, card, tr("Investment"), 1) for key, card in self.investments.items()
            }
        return decks

    def board_doubts(self, board: Board) -> Iterator[str]:
        starts = [self.tracks[role].cells[0].key for role in ROLES]
        by_card = [card.to for card in self.chance.values() if card.effect == "move"]
        return self.unreached(board, [*starts, *by_card, CAMPAIGN, JAIL, RESORT])

    def ignored_edges(self, board: Board) -> Iterator[tuple[str, str, str]]:
        if JAIL in board.steps:
            yield JAIL, board.steps[JAIL], "the way out of Jail is by the next Market, and not by a step."
        for cell, kind in board.kinds.items():
            chances = board.chances.get(cell, {})
            if kind == "vacation" and (board.jumps[cell] != (RESORT,) or chances != {RESORT: 1}):
                target = next((other for other in board.jumps[cell] if other != RESORT), RESORT)
                yield cell, target, "a Vacation has one jump: to the Resort, with a chance of 1."
            for target in board.jumps[cell]:
                if kind in ("crisis", "another_sector") and target in chances:
                    yield cell, target, "a player may pay to stay here, so the jump can have no chance."
                elif kind in ("start", JAIL, RESORT):
                    yield cell, target, f"no jump can leave a cell of the kind {kind!r}."
                elif kind not in ("crisis", "another_sector") and target not in chances:
                    yield cell, target, "this jump needs a chance: 0.5 for half, or 1 for always."
                elif kind not in NO_SHORTCUTS and target not in self.shortcuts.get(cell, ()):
                    yield (
                        cell,
                        target,
                        "no jump can enter or leave the Small Circle, or end in Jail or the Resort.",
                    )

    def check_position(self, table: Any) -> None:
        for player in table.players:
            self.expect("start.players", "role", player.role, ROLES)
            self.expect("start.players", "cell", player.cell, self.track_of)
            if player.cell == JAIL:
                self.expect("start.players", "cell", player.jailed_at, self.track_of)
            for key in player.estate:
                self.expect("start.players", "property", key, self.properties)
            for key in player.cards:
                self.expect("start.players", "Chance card", key, self.chance)
        owned = {key for player in table.players for key in player.estate if key in self.institutions}
        built = table.state.built
        if not owned.issuperset(built.values()) or not built.keys() <= self.track_of.keys():
            self.refuse("start.state.built", "each Institution on the board needs an owner and a cell.")
        if not {"chance", "debates", "institutions"} <= table.decks.keys():
            self.refuse("start.decks", "a deck is missing.")

    def check(self, board: Board) -> None:
        self._check_tracks()
        self._check_paths(board)
        self._check_keys()
        self._check_properties()
        for key, card in self.chance.items():
            self._check_chance_card(board, f"chance.{key}", card)
        self._check_debates("debates", self.debates)
        self._check_debates("tough_debates", self.tough_debates)

    def _check_tracks(self) -> None:
        self.expect_all("tracks", "track", self.tracks, KINDS)
        for name, track in self.tracks.items():
            for cell in track.cells:
                place = f"tracks.{name}, the cell {cell.key!r}"
                homes = [other for other, kinds in KINDS.items() if cell.kind in kinds]
                if homes and name not in homes:
                    self.refuse(
                        place,
                        f"a cell of the kind {cell.kind!r} can only lie in: {', '.join(homes)}. "
                        f"The kinds here are: {', '.join(KINDS[name])}.",
                    )
                self.expect(place, "kind of cell here:", cell.kind, KINDS[name])
        for role in ROLES:
            if self.tracks[role].cells[0].kind != "start":
                self.refuse(f"tracks.{role}", "a sector must begin with a cell of the kind 'start'.")
            if self.track_of.get(self.entrances[role]) != BIG_CIRCLE:
                self.refuse(f"tracks.{role}", "its last cell needs a `next` in the Big Circle.")
        if {cell.key: cell.kind for cell in self.tracks[ASIDE].cells} != {JAIL: JAIL, RESORT: RESORT}:
            self.refuse(f"tracks.{ASIDE}", "expected two cells, with the keys and kinds 'jail' and 'resort'.")
        if self.track_of.get(CAMPAIGN) != SMALL_CIRCLE:
            self.refuse(f"tracks.{SMALL_CIRCLE}", "Candidates enter at the key 'campaign', which is missing.")

    def _check_paths(self, board: Board) -> None:
        for cell, track in self.track_of.items():
            place = f"tracks.{track}, the cell {cell!r}"
            leads_to = self.track_of.get(board.steps.get(cell, ""))
            if track in (BIG_CIRCLE, SMALL_CIRCLE) and leads_to != track:
                self.refuse(place, "it needs a step to a cell of its own Circle, so that they make one ring.")
            if (track in ROLES or cell == RESORT) and leads_to not in (*ROLES, BIG_CIRCLE):
                self.refuse(place, "it must lead on, to a sector or to the Big Circle.")
            wanted = STARTS_JUMPED_TO.get(board.kinds[cell])
            if wanted and [board.kinds[target] for target in board.jumps[cell]] != ["start"] * wanted:
                self.refuse(place, f"its `jumps` must name {wanted} of the cells of the kind 'start'.")
        for first in self.tracks[BIG_CIRCLE].cells:
            if len({*board.path(first.key, len(board))} & {*board.cells_of("market")}) < FEWEST_MARKETS:
                why = f"the way on from here must pass at least {FEWEST_MARKETS} cells of the kind 'market'."
                self.refuse(f"tracks.{BIG_CIRCLE}, the cell {first.key!r}", why)

    def _check_keys(self) -> None:
        taken = set(TAKEN_KEYS)
        for deck in ("institutions", "investments", "chance"):
            for key in getattr(self, deck):
                if key in taken or not key:
                    self.refuse(deck, f"the key {key!r} is taken. Give the card another.")
                taken.add(key)

    def _check_properties(self) -> None:
        if OIL_DERRICK in self.investments:
            self.refuse("investments", "the key 'oil_derrick' is for an Institution.")
        for key, estate in self.properties.items():
            place = f"{'institutions' if key in self.institutions else 'investments'}.{key}"
            for resource in (*estate.price, *estate.crisis_price):
                self.expect(place, "resource", resource, RESOURCES)
            if estate.crisis_worth >= estate.worth:
                self.refuse(place, "its crisis_price must add up to less than its price.")
        for key, institution in self.institutions.items():
            if institution.effect in ("toll", "tax") and not institution.amount:
                self.refuse(f"institutions.{key}", "give the `amount` that a visitor pays.")
            if institution.effect == "speech" and not institution.topics:
                self.refuse(f"institutions.{key}", "give at least one of its `topics` to speak on.")

    def _check_chance_card(self, board: Board, place: str, card: ChanceCard) -> None:
        if not card.amount and card.effect not in ("move", "cancel", "sell", "shield"):
            self.refuse(place, "give an `amount` of at least 1.")
        if card.asset == VOTES and card.effect in ("collect", "give"):
            self.refuse(place, "Votes cannot pass between players. Name a resource.")
        if card.keep and card.effect not in ("gain", "collect", "sell", "shield"):
            self.refuse(place, "only a gain, collect, sell or shield card can be kept.")
        if not card.keep and (card.transferable or card.effect == "shield"):
            self.refuse(place, "a shield or a transferable card needs `keep = true`.")
        reached = []
        if card.effect == "move":
            open_cells = [cell for cell, track in self.track_of.items() if track in (*ROLES, BIG_CIRCLE)]
            self.expect(place, "cell of a sector or of the Big Circle:", card.to, open_cells)
            reached = [card.to]
        if card.effect == "forward":
            reached = [board.path(cell, card.amount)[-1] for cell in board.cells_of("chance")]
        if any(board.kinds[cell] == "chance" for cell in reached):
            self.refuse(place, "it leads from Chance to Chance, so a turn might never end.")

    def _check_debates(self, deck: str, cards: tuple[DebateCard, ...]) -> None:
        keys = {card.key for card in cards}
        if not cards or len(keys) < len(cards) or "" in keys:
            self.refuse(deck, "expected at least one card, each with a key of its own.")
        for card in cards:
            if not len(card.terms) == len({term.en for term in card.terms}) == TERMS_ON_A_CARD:
                self.refuse(
                    f"{deck}, the card {card.key!r}", "expected six different terms, one for each face."
                )
