"""Where a command is about to write."""

from pathlib import Path

from boardlab.errors import BadFile


def check_output(path: Path, *endings: str) -> None:
    """Said before the wait, and so that a slip cannot overwrite a notebook or a save."""
    if path.is_dir():
        raise BadFile(f"Cannot write {path}: it is a folder, not a file.")
    if path.suffix.lower() not in endings:
        raise BadFile(f"Cannot write {path}: its name must end in {endings[0]}.")
    if any(parent.is_file() for parent in path.parents):
        raise BadFile(f"Cannot write {path}: a part of its path is a file, not a folder.")
