"""Files as people really save them: read within a limit, decoded with care, written whole or not at all."""

import codecs
import errno
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from boardlab.errors import BadFile, quoted

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f]")
SAVE_AS_UTF8 = 'Save it again as UTF-8 (in Excel, "CSV UTF-8").'

# Nearly any bytes decode as Windows-1252, so the signs of a wrong reading must be looked for.
MISREAD = re.compile(
    r"""
      [^\W\d_\x00-\x7f]{4}                                  # Èâàí: another alphabet
    | \b(?!Þ)[À-ÿ]{3}\b                                     # a short name in one
    | [Â-ß][\xa0-¿€‚ƒ„†‡ˆ‰‹Œ˜™›œ] | Ã[‘’“”–—] | â€          # JosÃ©: UTF-8 mixed in
    | [a-z][À-ÖØ-ÞŠŒŽŸ][a-z] | [a-z]{2}[À-ÖØ-ÞŠŒŽŸ] | [ŽŸ][^\W\d_aeiouyáíA-Z]  # JosŽ: from a Mac
    | [a-z][–—][a-z] | [a-z]{2}’(?!(?:[stdm]|ll|re|ve)\b)[a-z]                  # Mu–oz, Garc’a: the same
    | [A-Za-z][‚ƒ†‡ˆ‰˜¡¢£¤¥¦§¨¬¯±¶¸¹³¼½¾¿÷]                 # Jos‚, Micha³: from DOS, or Poland
    | [A-Za-z][„“”‘•‹›™©®«»°][a-z] | [ƒ£¥¯¤][A-Za-z]
    | \ufffd
    """,
    re.VERBOSE,
)


def read_bytes(path: str | os.PathLike[str], *, what: str, limit: int) -> bytes:
    """The content of a file of at most `limit` bytes. `what` names it in messages, as in "class list"."""
    file = as_path(path)
    subject = f"Cannot read the {what} {file}"
    try:
        status = file.stat()
        if stat.S_ISDIR(status.st_mode):
            raise BadFile(f"{subject}: it is a folder, not a file.")
        if not stat.S_ISREG(status.st_mode):
            raise BadFile(f"{subject}: it is not a regular file.")
        data = b""
        if status.st_size <= limit:
            with file.open("rb") as stream:
                data = stream.read(status.st_size + 1)
                if len(data) > status.st_size:  # It is still growing, or its size was misreported.
                    data += stream.read(limit + 1 - len(data))
    except FileNotFoundError:
        # Notepad adds .txt to a name, and Windows then hides it.
        renamed = f" There is a {file.name}.txt: rename it." if os.path.isfile(f"{file}.txt") else ""  # noqa: PTH113
        raise BadFile(f"{subject}: there is no such file.{renamed}") from None
    except (OSError, ValueError) as error:
        raise BadFile(f"{subject}: {_cause(error)}.") from None
    if max(status.st_size, len(data)) > limit:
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


def decode(data: bytes, *, name: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with "\\n" between lines. `name` is for messages."""
    encoding = next((encoding for mark, encoding in MARKS.items() if data.startswith(mark)), None)
    if encoding is None and b"\0" in data:
        encoding = _unmarked_utf16(data, name)
    try:
        text = data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise BadFile(
                f"{name} is damaged or is not text: it begins like {encoding}, "
                f"but byte {error.start + 1:,} does not fit. {SAVE_AS_UTF8}"
            ) from None
        text = _windows_text(data, name)
    if NOT_TEXT.search(text):
        raise BadFile(f"{name} is not a text file: it holds control characters.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _unmarked_utf16(data: bytes, name: str) -> str:
    """Spaces, line ends and Latin letters each have a zero byte, whose side gives the byte order."""
    readings = {order: data[:4096].decode(order, "ignore") for order in ("UTF-16-LE", "UTF-16-BE")}
    plain = {order: len(re.findall("[\t\n\r -~]", text)) for order, text in readings.items()}
    best = max(plain, key=plain.__getitem__)
    # One stray zero in ordinary text must not turn the whole file into Chinese.
    if plain[best] * 8 < len(readings[best]) or plain[best] <= 2 * min(plain.values()) or len(data) < 4:
        raise BadFile(f"{name} is damaged or is not a text file: it holds zero bytes.")
    return best


def _windows_text(data: bytes, name: str) -> str:
    text = data.decode("cp1252", "replace")
    misread = MISREAD.search(text)
    if misread is None or NOT_TEXT.search(text):
        return text
    from charset_normalizer import from_bytes

    # On a few names a detector is often wrong, so its guess goes into the message and no further.
    guess = from_bytes(data[:100_000]).best()
    hint = f" It may be {guess.encoding}." if guess and guess.encoding != "cp1252" else ""
    line = len((text[: misread.start()] + ".").splitlines())
    nearby = text[max(0, misread.start() - 12) : misread.end() + 12]
    raise BadFile(
        f"The encoding of {name} is unclear: it is not UTF-8, and as Windows-1252 "
        f"line {line:,} would hold {quoted(nearby)}.{hint} {SAVE_AS_UTF8}"
    )


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file so that it holds either all of `content` or what it held before. Text goes as UTF-8."""
    file = as_path(path)
    try:
        data = content.encode("utf-8") if isinstance(content, str) else content
        # Following a link keeps it a link.
        target = Path(os.path.realpath(file))
        if target.is_dir():
            raise BadFile(f"Cannot write {file}: it is a folder, not a file.")
        if target.exists() and not target.is_file():
            raise BadFile(f"Cannot write {file}: it is not a regular file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        _replace(target, data)
    except (FileExistsError, NotADirectoryError):
        raise BadFile(f"Cannot write {file}: a part of its path is a file, not a folder.") from None
    except (OSError, ValueError) as error:
        raise BadFile(f"Cannot write {file}: {_cause(error)}.") from None


def _replace(target: Path, data: bytes) -> None:
    # The tempfile module would make a file that only its owner can read.
    temporary = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            stream.write(data)
            stream.flush()
            _sync(stream.fileno())
        if os.name == "posix":
            with suppress(OSError):  # A file that was made private stays private.
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _sync(descriptor: int) -> None:
    """Browsers and some network drives cannot sync, which is fine. A full disk may show only here."""
    try:
        if hasattr(os, "fsync"):
            os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP):
            raise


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
