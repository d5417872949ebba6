"""An edition's words in another language. A text that the catalogs lack stays as its author wrote it."""

from collections.abc import Callable, Collection
from typing import Any


def reworded(content: dict[str, Any], keys: Collection[str], reword: Callable[[str], str]) -> dict[str, Any]:
    """A copy of an edition's plain data, with `reword` applied to the story and to the texts under `keys`.

    Assets are left alone, since the words for an amount are looked up with its number.
    """

    def copied(value: Any, is_read: bool, is_story: bool) -> Any:
        if isinstance(value, dict):
            return {key: copied(item, is_story or key in keys, is_story) for key, item in value.items()}
        if isinstance(value, list):
            return [copied(item, is_read, is_story) for item in value]
        return reword(value) if is_read and isinstance(value, str) else value

    return {
        key: value if key in ("assets", "house_rules") else copied(value, key in keys, key == "story")
        for key, value in content.items()
    }
