"""Files are read within a limit, and written whole or not at all."""

import errno
import fnmatch
import io
import os
import stat
import time
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from boardlab.errors import BadFile, quoted

TEMPORARY_FILES = "." + "[0-9a-f]" * 16 + ".tmp"
LONGEST_WRITE = 600  # Seconds.


def read_bytes(path: str | os.PathLike[str], *, what: str, limit: int) -> bytes:
    """The content of a file of at most `limit` bytes. `what` names it in messages, as in "class list"."""
    file = as_path(path)
    subject = f"Cannot read the {what} {file}"
    try:
        _check_is_file(file)
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except FileNotFoundError:
        # Notepad adds .txt to a name, and Windows then hides it.
        renamed = f" There is a {file.name}.txt: rename it." if os.path.isfile(f"{file}.txt") else ""  # noqa: PTH113
        raise BadFile(f"{subject}: there is no such file.{renamed}") from None
    except (OSError, ValueError) as error:
        raise BadFile(f"{subject}: {_cause(error)}.") from None
    if len(data) > limit:
        raise BadFile(f"{subject}: it is larger than the limit of {size_in_words(limit)}.")
    if not data:
        raise BadFile(f"{subject}: the file is empty.")
    return data


def size_in_words(size: int) -> str:
    """A number of bytes as people say it: 2 MB."""
    for megabyte in (10**6, 2**20):
        if size and size % megabyte == 0:
            return f"{size // megabyte:,} MB"
    return f"{size:,} bytes"


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file so that it holds either all of `content` or what it held before. Text goes as UTF-8."""
    file = as_path(path)
    try:
        data = content.encode("utf-8") if isinstance(content, str) else content
        # Replace the file that a link points to, and not the link.
        target = Path(os.path.realpath(file))
        _check_is_file(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        _replace(target, data)
        _remove_abandoned(target.parent)
    except (FileExistsError, NotADirectoryError):
        raise BadFile(f"Cannot write {file}: a part of its path is a file, not a folder.") from None
    except (OSError, ValueError) as error:
        raise BadFile(f"Cannot write {file}: {_cause(error)}.") from None


def _check_is_file(path: Path) -> None:
    """Opening a pipe or a device could wait for ever."""
    if path.exists() and not path.is_file():
        raise OSError("It is a folder, not a file" if path.is_dir() else "It is not a regular file")


def _replace(target: Path, data: bytes) -> None:
    # The tempfile module would make a file that only its owner can read.
    temporary = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            is_locked = _lock(stream.fileno())
            stream.write(data)
            stream.flush()
            _sync(stream.fileno())
            if os.name == "posix":
                with suppress(OSError):  # A file that was made private stays private.
                    temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            if not is_locked:
                stream.close()  # Windows cannot rename an open file. Elsewhere the lock is kept to the end.
            temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _remove_abandoned(folder: Path) -> None:
    """Delete the temporary files of killed writers. A live one locks its file before the first byte."""
    for path in [folder / name for name in fnmatch.filter(os.listdir(folder), TEMPORARY_FILES)]:  # noqa: PTH208
        with suppress(OSError):
            status = path.stat()
            if time.time() - status.st_mtime > LONGEST_WRITE:
                path.unlink()
            elif status.st_size:
                with path.open("r+b") as stream:
                    if _lock(stream.fileno()):
                        path.unlink()


def _lock(descriptor: int) -> bool:
    """Lock an open file until it is closed. Windows, browsers and some network drives have no such lock."""
    with suppress(ImportError, OSError):
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _sync(descriptor: int) -> None:
    """Browsers and some network drives cannot sync, which is fine. A full disk may show only here."""
    try:
        if hasattr(os, "fsync"):
            os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP):
            raise


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip file, made in memory. The same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def as_path(path: str | os.PathLike[str]) -> Path:
    try:
        return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on Excel's "~$name.xlsx")
    except (TypeError, ValueError):
        raise BadFile(f"Expected the name of a file or folder, not {quoted(path)}.") from None


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, PermissionError):
        return "permission is denied, or another program has it open"
    if isinstance(error, UnicodeError):
        return "a character in its name or text cannot be encoded"
    reason = str(getattr(error, "strerror", None) or error)
    return reason[:1].lower() + reason[1:]
