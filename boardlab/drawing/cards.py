"""Cards as HTML, so that their words wrap, and can be read aloud and copied."""

from boardlab.drawing.markup import NO_MATHS, ink_on, plain, safe_colour
from boardlab.engine.scene import Card


def card_html(card: Card, *, compact: bool = False) -> str:
    """A card, with its other side if it has one. The compact form is a strip, for hands and rows of cards."""
    colour = safe_colour(card.colour, "#56627a")
    icon = f'<span class="bl-card-icon" aria-hidden="true">{plain(card.icon)}</span>' if card.icon else ""
    front = f'<div class="bl-card-words">{_part("title", card.title)}{_part("text", card.text)}</div>'
    return (
        f'<div class="bl-card{" bl-compact" * compact} {NO_MATHS}" style="--c:{colour};--on:{ink_on(colour)}">'
        f'{"" if compact else _part("deck", card.deck)}<div class="bl-card-front">{icon}{front}</div>'
        f"{_part('back', card.back)}</div>"
    )


def _part(name: str, words: str) -> str:
    return f'<div class="bl-card-{name}">{plain(words)}</div>' if words else ""
