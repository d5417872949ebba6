"""A game with one edition and one set of house rules. Like the box of a board game, it has no players."""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, is_dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from boardlab.engine.board import Board, board_from, board_from_tracks
from boardlab.engine.board_edits import EDITED_GRAPH, restored_graph
from boardlab.engine.edition import (
    FORMAT,
    Asset,
    Edition,
    Rule,
    with_labels,
)
from boardlab.engine.game import Game, as_title
from boardlab.engine.house_rules import HouseRule, checked_values
from boardlab.engine.layout.look import MOST_COUNTERS
from boardlab.engine.layout.placing import lay_out
from boardlab.engine.player import Player
from boardlab.engine.record import Event
from boardlab.engine.scene import Card
from boardlab.engine.sentences import ANY_RULE, DEFAULTS, blanks_of
from boardlab.engine.translating import reworded
from boardlab.errors import BadSetup, quoted
from boardlab.files.schema import LONGEST_TEXT, FrozenDict, checked, refuse, within
from boardlab.language import ENGLISH, current_language, in_language, number, series_of, tr

ENGINE_RULES = {
    "turn": Rule("Turns", "Players take turns in a fixed order. A round is one turn for everybody still in."),
    "time": Rule("Time", "When time is called, or the last round comes, the round is played to its end."),
    "jump": Rule("Jump", "A pawn that lands where an arrow starts may be sent along it."),
    "seat": Rule("Seats", "A bot can take over a seat at any question, and hand it back."),
}
# Values of the log that are keys, or a player's own words, or the finished line of a format 1 save.
UNTRANSLATED = ("asset", "deck", "promise", "text")
BLANK = re.compile(r"\{(\w+)(?::(\w+))?\}")
_BLANK_AND_STOP = re.compile(BLANK.pattern + "(”?)([.:]?)")


@dataclass(frozen=True, eq=False)
class Box:
    game: Game
    edition_json: str
    edition: Any  # The game's subclass of Edition, adapted to the house rules.
    house_rules: Any  # The game's `house_rules_type`, with the values in force.
    board: Board
    language: str = ENGLISH  # Of its words. Rules are always played with the English box.

    def translated(self, language: str | None = None) -> "Box":
        """The same box with its words in `language`, or else in the current one."""
        language = language or current_language()
        if language == self.language:
            return self
        return _cached_box(self.game, self.edition_json, tuple(vars(self.house_rules).items()), language)

    @cached_property
    def offered(self) -> Mapping[str, HouseRule]:
        """The game's house rules, with the choices that this edition gives."""
        return _offered(self.game, self.edition)

    @cached_property
    def cards(self) -> Mapping[str, Mapping[str, Card]]:
        """Every card as people see it, by deck and key."""
        with in_language(self.language):
            cards: Mapping[str, Mapping[str, Card]] = self.edition.cards(self.house_rules)
        return cards

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        """The game's rules by key, worded for the house rules in force."""
        rules = {**self.standard.rules, **self.edition.rules}  # An older edition may lack a later rule.
        return {key: Rule(rule.title, self.fill(rule.text, **self.blanks)) for key, rule in rules.items()}

    @cached_property
    def story(self) -> Mapping[str, Mapping[str, str]]:
        """The sentences of the log, by rule and key. The standard edition gives those that this one lacks."""
        if self.language != ENGLISH:
            story = self.translated(ENGLISH).story
            with in_language(self.language):
                return {reason: {key: tr(it) for key, it in story[reason].items()} for reason in story}
        own, standard = self.edition, self.standard
        story = {}
        for reason in {*standard.story, *own.story}:
            usual = standard.story.get(reason, {})
            if not own.story and self._key_words(own, reason) != self._key_words(standard, reason):
                # The engine's sentences quote this edition's titles and verbs, and the game's would not.
                usual = {key: text for key, text in usual.items() if blanks_of(key) is None}
            story[reason] = {**usual, **own.story.get(reason, {})}
        return story

    def _key_words(self, edition: Edition, reason: str) -> list[str]:
        """A rule's title, and the verbs for each asset."""
        assets = map(edition.asset_in_english, self.game.assets)
        title = edition.rules[reason].title if reason in edition.rules else ""
        return [title, *(verb for asset in assets for verb in (asset.gain, asset.lose))]

    @property
    def standard(self) -> Edition:
        is_plainer = getattr(self.house_rules, "labels", None) == "classroom"
        return _checked_edition(self.game, self.game.standard_edition, is_plainer, self.language)

    @cached_property
    def blanks(self) -> Mapping[str, str]:
        """What each `{name}` in the goal and the rules stands for, beyond the house rules."""
        with in_language(self.language):
            words: Mapping[str, str] = self.edition.blanks(self.house_rules)
        return words

    @property
    def goal(self) -> str:
        return self.fill(self.edition.goal, **self.blanks)

    def rule(self, key: str) -> Rule:
        if key in self.rules:
            return self.rules[key]
        rule = ENGINE_RULES.get(key) or Rule(as_title(key))
        with in_language(self.language):
            return Rule(tr(rule.title), tr(rule.text))

    def card(self, deck: str, key: str) -> Card:
        return self.cards.get(deck, {}).get(key) or Card(as_title(key), deck=as_title(deck))

    def same_card(self, english: Card) -> Card:
        """A card of the English box, in this box's words. One that is in no deck stays as it is."""
        decks = {} if self.language == ENGLISH else self.translated(ENGLISH).cards
        places = ((deck, key) for deck, cards in decks.items() for key in cards if cards[key] == english)
        return next((self.card(*place) for place in places), english)

    def asset(self, key: str) -> Asset:
        return self._assets.get(key) or Edition.asset(self.edition, key)

    @cached_property
    def _assets(self) -> Mapping[str, Asset]:
        with in_language(self.language):
            return {key: Edition.asset(self.edition, key) for key in self.game.assets}

    def amount(self, asset: str, amount: int) -> str:
        with in_language(self.language):
            return Edition.in_words(self.edition, asset, amount)

    def fill(self, template: str, /, **values: Any) -> str:
        """Fill `{name}`, or `{name:asset}` for an amount, from `values` and the house rules.

        Editions come from anybody, so this avoids `str.format`, with which a text could read attributes.
        """
        values = vars(self.house_rules) | values

        def worded(value: Any, asset: str | None) -> str:
            if isinstance(value, tuple | list):
                return series_of((worded(item, asset) for item in value), most=len(value))[:LONGEST_TEXT]
            if isinstance(value, dict):
                return series_of(self.amount(key, amount) for key, amount in value.items())
            if type(value) is int:
                return self.amount(asset, value) if asset else number(value)
            return value.name if isinstance(value, Player) else str(value)

        def filled(blank: re.Match[str]) -> str:
            name, asset, quote, stop = blank.groups("")
            if name not in values:
                return blank[0]
            words = worded(values[name], asset)
            # A title such as "Be Ambitious?" brings its own punctuation.
            return words + quote + ("" if stop and words.endswith(("?", "!", stop)) else stop)

        with in_language(self.language):
            return _BLANK_AND_STOP.sub(filled, template)

    def sentence(self, reason: str, *keys: str) -> str:
        """The first of `keys` that the story has for this rule, or else for all. The last is the default."""
        for sentences in (self.story.get(reason, {}), self.story.get(ANY_RULE, {}), self._defaults):
            for key in keys:
                if key in sentences:
                    return sentences[key]
        return keys[-1]

    @cached_property
    def _defaults(self) -> Mapping[str, str]:
        with in_language(self.language):
            return {key: tr(sentence) for key, sentence in DEFAULTS.items()}

    def text_of(self, event: Event, *alike: Event, names: Collection[str] = ()) -> str:
        """The event's message with its blanks filled. Keys of assets, cards and cells become their labels.

        `alike` are more dice or payments with the same message, to be told in the same sentence.
        `names` are the players', which are never translated.
        """
        if self.language != ENGLISH:
            event = self._translated_event(event, names)
        words = {"player": event.player, "rule": self.rule(event.reason).title, **event.values}
        if event.kind == "roll":
            words["number"] = [each.value for each in (event, *alike)]
        elif event.kind == "move":
            words["cell"] = self.board.labels[event.value]
        elif event.kind == "draw" and (deck := event.values.get("deck")):
            card = self.card(deck, event.value)
            words |= {"title": card.title, "flavor": card.flavor}
        elif event.kind == "pay" and (key := event.values.get("asset")):
            totals: Counter[str] = Counter()
            for each in (event, *alike):
                totals[each.values["asset"]] += each.value
            words |= {"gains": self.asset(key).gain, "loses": self.asset(key).lose, "amount": totals[key]}
            words["sum"] = [self.amount(asset, total) for asset, total in totals.items()]
        return self.fill(event.message, **words).rstrip()[:LONGEST_TEXT]

    @cached_property
    def _glossary(self) -> Mapping[str, str]:
        with in_language(self.language):
            return dict(self.edition.glossary())

    def _translated_event(self, event: Event, names: Collection[str]) -> Event:
        def translated(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(translated, value))
            is_text = isinstance(value, str) and value not in names
            return self._glossary.get(value) or tr(value) if is_text else value

        # An offer with a promise is told in two sentences, and each is a message of its own.
        sentences = event.message.partition(" " + self.translated(ENGLISH).sentence(event.reason, "promise"))
        with in_language(self.language):
            values = {
                key: it if key in UNTRANSLATED and it not in self.edition.BOT_PROMISES else translated(it)
                for key, it in event.values.items()
            }
            if event.kind == "answer" and event.value in self.board and ": " in str(values.get("words")):
                # A cell may be named by its note and its label, as in "Jan 8: Organize". Each is a message.
                values["words"] = ": ".join(translated(values["words"].split(": ", 1)))
            return event._replace(message=" ".join(tr(it.strip()) for it in sentences if it), values=values)


def box_from_json(game: Game, edition_json: str, house_rules: object) -> Box:
    """The box that a save or a worker process describes."""
    # A save of format 1 may hold any value from 0 to 1 for a float, whatever that house rule's bounds.
    known = {
        name: replace(rule, low=min(rule.low, 0), high=max(rule.high, 1)) if rule.has_decimals else rule
        for name, rule in game.house_rules.items()
    }
    return _cached_box(game, edition_json, tuple(sorted(checked_values(known, house_rules).items())))


@lru_cache(maxsize=128)
def _cached_box(
    game: Game, edition_json: str, chosen: tuple[tuple[str, Any], ...], language: str = ENGLISH
) -> Box:
    edition = _checked_edition(game, edition_json, False, ENGLISH)
    offered = _offered(game, edition)
    values = _defaults(offered, edition) | dict(chosen)
    for name, value in chosen:
        if game.house_rules[name].choices_from:
            offered[name].checked(name, value)
    house_rules = game.house_rules_type(**values)
    edition = _checked_edition(game, edition_json, values.get("labels") == "classroom", language)
    with in_language(language):
        edition = edition.adapted(house_rules)
    board = _board(game, edition, edition_json)
    lay_out(board, edition.look)
    board.freeze()
    _renew_dicts((game, edition, house_rules))
    return Box(game, edition_json, edition, house_rules, board, language)


def _renew_dicts(thing: object) -> None:
    """Give each dataclass in `thing` a new `__dict__`.

    Otherwise CPython reads an object's attributes slowly, once `vars` or a `cached_property` has touched it.
    """
    if isinstance(thing, tuple | FrozenDict):
        for inner in thing if isinstance(thing, tuple) else thing.values():
            _renew_dicts(inner)
    elif is_dataclass(type(thing)) and hasattr(thing, "__dict__"):
        object.__setattr__(thing, "__dict__", dict(vars(thing).items()))
        _renew_dicts(tuple(vars(thing).values()))


def _offered(game: Game, edition: Edition) -> dict[str, HouseRule]:
    return {
        name: replace(rule, choices=tuple(getattr(edition, rule.choices_from)), choices_from="")
        if rule.choices_from
        else rule
        for name, rule in game.house_rules.items()
    }


def _defaults(offered: Mapping[str, HouseRule], edition: Edition) -> dict[str, Any]:
    defaults: dict[str, Any] = {}
    for name, value in edition.house_rules.items():
        try:
            defaults |= checked_values(offered, {name: value})
        except BadSetup as error:
            refuse(within("house_rules", name), str(error).replace("True or False", "true or false"))
    return defaults


def _board(game: Game, edition: Edition, edition_json: str) -> Board:
    if game.board is None:
        board = board_from_tracks(edition.tracks)
    else:
        board = board_from(restored_graph(game.board, json.loads(edition_json).get(EDITED_GRAPH)))
    board.graph["title"] = game.title
    return board


@lru_cache(maxsize=32)
def _checked_edition(game: Game, edition_json: str, classroom: bool, language: str) -> Edition:
    content = json.loads(edition_json)
    _check_heading(game, content)
    if game.board is not None:
        content.pop(EDITED_GRAPH, None)
    content = with_labels(content, classroom)
    if language != ENGLISH:  # The English edition has been checked, and only its words change.
        with in_language(language):
            return checked(reworded(content, game.edition_type.WORDS, tr), game.edition_type)
    edition = checked(content, game.edition_type)
    if edition_json != game.standard_edition:
        standard = _checked_edition(game, game.standard_edition, False, ENGLISH)
        for key in edition.rules:
            edition.expect("rules", "rule", key, standard.rules)
    for key in edition.assets:
        edition.expect("assets", "asset", key, game.assets)
    for index, counters in enumerate(edition.look.counters):
        edition.expect(within("look.counters", index), "asset", counters.asset, game.assets)
    if sum(counters.count for counters in edition.look.counters) > MOST_COUNTERS:
        refuse("look.counters", f"at most {MOST_COUNTERS:,} counters can be printed.")
    edition.check(_board(game, edition, edition_json))
    return edition


def _check_heading(game: Game, content: dict[str, Any]) -> None:
    written = content.get("format")
    if type(written) is int and written > FORMAT:
        refuse("format", f"this edition is in a newer format than {FORMAT}. Update boardlab to open it.")
    if written != FORMAT:
        refuse("format", f"an edition must begin with the line `format = {FORMAT}`.")
    if content.get("game", game.id) != game.id:
        refuse("game", f"this is an edition of {quoted(content['game'])}, not of {game.id!r}.")
