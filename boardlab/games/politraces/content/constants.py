"""The keys and numbers that the rulebook fixes."""

from boardlab.language import translatable

VOTES = "votes"
RESOURCES = ("money", "people", "connections", "knowledge")
ANY, OWN = "any", "own"  # In place of a resource: the player's choice, or that of the player's role.

# Clockwise. Each role has a sector, which is the track of the same name.
ROLES = ("businessperson", "activist", "public_official", "expert")
RESOURCE_OF = dict(zip(ROLES, RESOURCES, strict=True))
BIG_CIRCLE, SMALL_CIRCLE, ASIDE = "big_circle", "small_circle", "aside"
JAIL, RESORT, CAMPAIGN = "jail", "resort", "campaign"

OIL_DERRICK = "oil_derrick"
PLAYERS_FOR_OIL = 5
EXCHANGE_RATE = 2
VOTES_TO_STAND = 10
TERMS_ON_A_CARD = 6
LONGEST_SENTENCE = 3
ROUND_CAP = 150

BACKERS_PROMISE = translatable("Name me Prime Minister, and you have my ballot.")
