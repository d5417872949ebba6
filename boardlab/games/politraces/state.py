"""What changes in play, and the house rules."""

from dataclasses import dataclass, field

from boardlab import kit
from boardlab.games.politraces.content import Edition
from boardlab.games.politraces.names import JAIL, OIL_DERRICK, RESORT, RESOURCE_OF, ROUND_CAP, VOTES
from boardlab.kit import house_rule


@dataclass
class Player(kit.Player):
    role: str = ""
    candidate: bool = False
    estate: list[str] = field(default_factory=list)  # Institutions and Investments.
    cards: list[str] = field(default_factory=list)  # Kept Chance cards.
    turns_to_miss: int = 0
    jailed_at: str = ""  # The cell of the Big Circle from which the way out of Jail is sought.
    favours: dict[str, int] = field(
        default_factory=dict
    )  # By name: what each gave in deals, less what they got.

    @property
    def resource(self) -> str:
        return RESOURCE_OF[self.role]

    @property
    def votes(self) -> int:
        return self.holdings[VOTES]

    @property
    def resources(self) -> int:
        """How many, of all four kinds."""
        held = self.holdings
        return held["money"] + held["people"] + held["connections"] + held["knowledge"]

    @property
    def oligarch(self) -> bool:
        return OIL_DERRICK in self.estate

    @property
    def away(self) -> bool:
        """Out of reach of any deal."""
        return self.cell == JAIL or (self.turns_to_miss > 0 and self.cell != RESORT)


@dataclass
class State:
    built: dict[str, str] = field(default_factory=dict)  # The Institution on each cell that has one.
    offers: int = 0  # Made in this turn.
    debates: int = 0  # Played by people.
    called: bool = False  # A Candidate has reached the Votes that call the election.
    counts: int = 0  # How often the Votes have been counted: more than once only after a tie.
    president: str = ""
    prime_minister: str = ""


@dataclass(frozen=True)
class HouseRules:
    quick_start: bool = house_rule(
        False, "Open in mid-game and vote after five rounds, to fit a class period."
    )
    vote_price: int | None = house_rule(
        2,
        "Resources that a Vote costs at the Treasury. With none, Votes are not on sale.",
        low=1,
        high=100,
        on=4,
        optional=True,
    )
    fee: int = house_rule(
        10, "How many of each resource it costs to stand.", high=100, on=5, reasons=("candidacy",)
    )
    votes_to_call: int = house_rule(
        50, "Votes with which a Candidate calls the election.", low=1, high=1000, on=30
    )
    rounds: int | None = house_rule(
        None, "Hold an early election after this round.", low=1, high=ROUND_CAP, on=20
    )
    harder_dice: bool = house_rule(False, "Rolls for resources, Votes or a sector count as 1, 1, 2, 2, 3, 3.")
    investments: bool = house_rule(False, "Markets also sell cheap Investments, and Institutions yield 2.")
    tough_debates: bool = house_rule(False, "Debate with the deck of hard phrases.")
    debate_seconds: int = house_rule(60, "How long a Debate lasts.", low=10, high=600, on=120)
    extra_debates: int = house_rule(0, "Market cells that become Debate cells.", high=2, on=2)
    turn_seconds: int | None = house_rule(
        None,
        "An hourglass for turns. When it runs out, default answers finish the turn.",
        low=5,
        high=3600,
        on=45,
    )
    labels: str = house_rule(
        "original",
        "With classroom, crime and gambling are worded neutrally.",
        choices=("original", "classroom"),
    )


Table = kit.Table[Player, State, Edition, HouseRules]
View = kit.View[Player, State, Edition, HouseRules]
