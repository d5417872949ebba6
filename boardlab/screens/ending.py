"""The end of a game: who won, why each player came where they did, and where the game turned."""

from collections.abc import Sequence

from boardlab.charts.trajectories import lines
from boardlab.charts.words import WEALTH
from boardlab.drawing import player_style
from boardlab.engine.match import Match
from boardlab.engine.record import Event
from boardlab.language import plural, series_of, tr
from boardlab.screens.display import Display
from boardlab.screens.markup import Html, icon, joined, pawn, seat_colour, tag
from boardlab.screens.sheets import sheet
from boardlab.screens.story import line

MOST_PLACES_IN_VIEW = 10  # On a phone. Above a longer list, a viewer is told their own.
MOST_WINNERS_NAMED = 3
CONFETTI = 36


def results(display: Display, extra: str) -> Html:
    match = display.match
    ranked = sorted(match.players, key=lambda name: (match.places[name], -display.frame.wealth[name]))
    winners = [name for name in ranked if name in match.winners]
    own = [name for name in ranked if name in (display.viewer.seats or ())]
    ending = match.box.rule(match.progress.table.ending)
    undone = tr("Undos past a die or a card: {count}.", count=match.luck_undone) if match.luck_undone else ""
    return sheet(
        joined(
            icon("🏆" if winners else "🏁"), _headline(display, winners), _confetti() if winners else None
        ),
        Html(extra),
        _after_the_bell(display),
        _places(display, own, tr("Your place")) if own and len(ranked) > MOST_PLACES_IN_VIEW else None,
        _places(display, ranked, tr("Places")),
        _turning_point(display, winners),
        tag(
            "p.note",
            tag("b", f"{ending.title}. "),
            ending.text,
            [" ", tr("Seed {seed:d}.", seed=match.seed), " ", undone] if display.is_whole_table else None,
        ),
        style=".results",
    )


def _headline(display: Display, winners: list[str]) -> str:
    bots = display.playback.bots_seats.intersection(winners)
    if not winners:
        return tr("Nobody wins")
    if len(winners) == 1:
        return (
            tr("The bot in {player}'s seat wins", player=winners[0])
            if bots
            else tr("{player} wins!", player=winners[0])
        )
    if bots:
        people = [name for name in winners if name not in bots]
        winners = [*people, plural("{count} bot", "{count} bots", len(bots))]
    return (
        tr("{players} win!", players=series_of(winners))
        if len(winners) <= MOST_WINNERS_NAMED
        else tr("{count} winners!", count=len(display.match.winners))
    )


def _after_the_bell(display: Display) -> Html | None:
    if not (round_ := display.match.record.time_called_in()):
        return None
    is_by_bots = round_ < display.frame.round and not display.playback.people
    if is_by_bots:
        return tag("p", tr("Time was called in round {round}, and bots played the rest.", round=round_))
    return tag("p", tr("Time was called in round {round}.", round=round_))


def _confetti() -> Html:
    """It falls once. Multiplying by primes scatters it, and gives the same picture every time."""
    pieces = (
        f"left:{at * 37 % 100}%;background:{player_style(at % 6).colour};"
        f"--drift:{at * 13 % 9 - 4}em;animation-delay:{at * 71 % 600}ms"
        for at in range(CONFETTI)
    )
    return tag("span.confetti", (tag("i", style=it) for it in pieces), aria_hidden="true")


def _places(display: Display, names: Sequence[str], label: str) -> Html:
    match, frame = display.match, display.frame

    def place(name: str) -> Html:
        held = " · ".join(match.box.amount(asset, n) for asset, n in frame.holdings[name].items() if n)
        why = (
            [tr("Played by a bot."), " "] if name in display.playback.bots_seats else None,
            frame.scene.verdicts.get(name) or held,
        )
        return tag(
            "li.place" + ".won" * (name in match.winners) + ".own" * (name in (display.viewer.seats or ())),
            # With no winner, a list that began at 2 would look like a mistake.
            tag("span.rank", match.places[name]) if match.winners else None,
            pawn(match, name),
            tag("div", tag("b.name", name), tag("span", why)),
            style=seat_colour(match, name),
        )

    return tag("ol.places", map(place, names), aria_label=label, style=f"--places:{len(names)}")


def _turning_point(display: Display, winners: list[str]) -> Html | None:
    """The turn in which the best winner took the lead for good, or else the one with the largest swing."""
    match, measure = display.match, display.match.game.decided_by or WEALTH
    series = lines(match, measure).series
    turns = range(1, len(match.record.history))
    swings = {
        (turn, name): abs(held[turn] - held[turn - 1]) for name, held in series.items() for turn in turns
    }
    if not any(swings.values()):
        return None
    rivals = [held for name, held in series.items() if name not in winners[:1]]
    behind = [
        turn for turn in (0, *turns) if winners and any(it[turn] >= series[winners[0]][turn] for it in rivals)
    ]
    is_overtaking = bool(behind) and behind[-1] + 1 in turns
    if is_overtaking:  # Either the winner gained or the former leader lost, whichever is more.
        turn = behind[-1] + 1
        leader = max((name for name in series if name != winners[0]), key=lambda name: series[name][turn - 1])
        gain, fall = (series[name][turn] - series[name][turn - 1] for name in (winners[0], leader))
        name = winners[0] if gain >= -fall else leader
    else:
        turn, name = max(swings, key=swings.__getitem__)
    row = match.record.history[turn]
    said = (
        tr("In round {round}, {player} took the lead for good.", round=row.round, player=winners[0])
        if is_overtaking
        else tr("The biggest swing came in round {round}.", round=row.round)
    )
    causes = _causes(match, row.turn, name, measure, rose=series[name][turn] > series[name][turn - 1])
    return tag(
        "div.turning-point",
        tag("h3", tr("The turning point")),
        tag("p", said),
        tag("ol", (line(display, [event]) for event in causes)) if causes else None,
    )


def _causes(match: Match, turn: int, name: str, measure: str, rose: bool) -> list[Event]:
    """The payment that best explains a player's swing in this turn, after any card that caused it."""
    events = [
        it for it in match.record.log if it.turn == turn and name in (it.player, it.values.get("payee"))
    ]
    drawn = {it.reason: it for it in events if it.kind == "draw"}

    def explains(payment: Event) -> tuple[bool, bool, bool, int]:
        """Best is one that went the same way as the swing. A card says more than a routine payment."""
        change = payment.values.get("change")  # An older save has none.
        is_gain = payment.player != name or (type(change) is int and change > 0)
        asset = payment.values.get("asset")
        counts = asset == measure or (measure == WEALTH and asset == match.game.assets[0])
        return is_gain == rose, counts, payment.reason in drawn, payment.value

    largest = max((event for event in events if event.kind == "pay"), key=explains, default=None)
    if largest is None:
        return []
    return [drawn[largest.reason], largest] if largest.reason in drawn else [largest]
