"""Aliases and seeds follow from class, lesson and table alone, so any two laptops agree on them."""

import re
import unicodedata
from difflib import get_close_matches

from boardlab.classroom.lessons.plan import MOST_AT_A_TABLE
from boardlab.engine.luck import child_seed, shuffled
from boardlab.errors import BadSetup, quoted
from boardlab.files.schema import UNPRINTABLE
from boardlab.language import tr

MOST_TABLES = 999
LONGEST_CLASS_NAME = 40

# A row for each initial, so that no two pawns at a table show the same letter.
# Changing a word would part printed seating charts from their tables.
WORDS = (
    "Acorn Agate Alpaca Anchor Apricot Arctic",
    "Badger Bamboo Banjo Beacon Bison Bobcat",
    "Cactus Canyon Cheetah Cobalt Comet Condor",
    "Daybreak Denim Dolphin Domino Dragon Dynamo",
    "Eagle Eclipse Egret Elk Emu Equinox",
    "Falcon Fiddle Firefly Fjord Flamingo Fresco",
    "Galaxy Gazelle Gecko Geyser Glacier Granite",
    "Hammock Harvest Helium Heron Hickory Horizon",
    "Ibex Ibis Iceberg Iguana Impala Island",
    "Jackpot Jaguar Javelin Jetty Jigsaw Jupiter",
    "Kayak Kelp Kestrel Kite Koala Krypton",
    "Lagoon Lantern Lemur Leopard Lilac Lynx",
    "Magnet Mango Maple Meteor Monsoon Mosaic",
    "Narwhal Nebula Neon Neptune Nimbus Nutmeg",
    "Oasis Ocelot Orbit Origami Osprey Otter",
    "Panda Papaya Pebble Pelican Penguin Puffin",
    "Radar Rapids Redwood Reef Ripple Rocket",
    "Saturn Seahorse Sequoia Sesame Spruce Summit",
    "Tango Thunder Topaz Toucan Tulip Tundra",
    "Walnut Wallaby Waterfall Wildcat Windmill Wombat",
)


def checked_class_name(name: object) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split()) if isinstance(name, str) else ""
    if not 0 < len(tidy) <= LONGEST_CLASS_NAME or UNPRINTABLE.search(tidy):
        raise BadSetup(
            tr(
                "A class needs a name of 1 to {most} characters, such as 'Period 3', not {name}.",
                most=LONGEST_CLASS_NAME,
                name=quoted(name),
            )
        )
    return tidy


def class_key(name: str) -> str:
    """Students type the name too, so "Period 3" and "period-3" are one class."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded


def checked_alias(typed: str) -> str:
    """An alias as the seating chart has it, from one typed with any capitals."""
    known, alias = " ".join(WORDS).split(), " ".join(typed.split()).capitalize()
    if re.sub(r" [1-9][0-9]?$", "", alias) not in known:
        said = tr("{typed} is not an alias. Copy yours from the seating chart.", typed=quoted(typed))
        hints = [tr("Did you mean {alias}?", alias=word) for word in get_close_matches(alias[:20], known, 1)]
        raise BadSetup(" ".join([said, *hints]))
    return alias


def table_seed(class_name: str, lesson: int, table: int, alone: str = "") -> int:
    return child_seed(lesson, f"{class_key(class_name)}/{table}/{alone}") % 1_000_000


def aliases(class_name: str, lesson: int, table: int, room: int = MOST_AT_A_TABLE) -> list[str]:
    """In seat order. No other table of the class has any of them. `room` is that of the lesson's plan."""
    if (joined := -(-room // MOST_AT_A_TABLE)) > 1:  # A large table has the aliases of several small ones.
        small = range((table - 1) * joined + 1, table * joined + 1)
        return [alias for number in small for alias in aliases(class_name, lesson, number)][:room]
    seed = child_seed(lesson, class_key(class_name))
    pair, half = divmod(table - 1, len(WORDS) // MOST_AT_A_TABLE)
    lap, column = divmod(pair, len(WORDS[0].split()))
    rows = shuffled(seed, f"initials/{pair}", WORDS)[half * MOST_AT_A_TABLE :][:MOST_AT_A_TABLE]
    words = [shuffled(seed, row, row.split())[column] for row in rows]
    return [f"{word} {lap + 1}" if lap else word for word in words]
