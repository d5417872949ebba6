"""Names that a package loads on first use, so that nobody waits for a library that they do not need."""

import sys
from collections.abc import Callable, Collection, Mapping
from importlib import import_module


def loader(package: str, names_in: Mapping[str, Collection[str]]) -> Callable[[str], object]:
    """A `__getattr__` for `package`, given the names that each of its modules supplies.

    Under "." go the modules that are names themselves. No other name may also be that of a module,
    since importing the module would hide it.
    """
    module_of = {name: module for module, names in names_in.items() for name in names}

    def load(name: str) -> object:
        if name not in module_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if module_of[name] == ".":
            return import_module(f"{package}.{name}")
        return getattr(import_module(f"{package}.{module_of[name]}"), name)

    return load


def spare_a_slow_import() -> None:
    """If it can, jsonschema builds a parser for a format that notebooks do not use. That takes seconds."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
