"""Reading, decoding and writing files. Every name here is made up."""

import errno
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardlab.errors import BadFile
from boardlab.files.decoding import decode
from boardlab.files.disk import read_bytes, write_whole

NAMES = "José Muñoz\nZoë O’Neil\nJoão Conceição\nÞórður Müller\nÉloïse D’Angelo\nLuboš Weiß\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_a_file_at_the_limit_is_read_and_one_past_it_is_refused(tmp_path):
    file = tmp_path / "période 3.csv"
    file.write_bytes(b"12345")
    assert read_bytes(str(file), what="class list", limit=5) == b"12345"
    with pytest.raises(BadFile, match=r"class list .*période 3.csv.*limit of 4 bytes"):
        read_bytes(file, what="class list", limit=4)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone", "no such file"),
        (".", "folder"),
        ("empty", "is empty"),
        ("a\0b", "null"),
        ("a" * 999, "Cannot"),
    ],
    ids=["missing", "folder", "empty", "zero in the name", "long name"],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, cause):
    (tmp_path / "empty").touch()
    with pytest.raises(BadFile, match=cause):
        read_bytes(tmp_path / name, what="save", limit=10)


@pytest.mark.parametrize("path", [None, 3, b"bytes"])
def test_what_is_not_a_path_is_refused(path):
    with pytest.raises(BadFile, match="name of a file"):
        read_bytes(path, what="save", limit=10)


@posix_only
def test_a_pipe_is_neither_waited_for_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadFile, match="not a regular file"):
        read_bytes(tmp_path / "pipe", what="save", limit=10)
    with pytest.raises(BadFile, match="not a regular file"):
        write_whole(tmp_path / "pipe", "text")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_usual_encoding_gives_the_same_text(encoding, newline):
    assert decode(NAMES.replace("\n", newline).encode(encoding), name="list") == NAMES


@pytest.mark.parametrize(
    "text", ["Inês;Côté;203796", "RAÚL NÚÑEZ", "É", "Zoë\n# coding: utf-8, charset=cp1252"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_text_with_many_accents_is_read_right(text, encoding):
    assert decode(text.encode(encoding), name="list") == text


@pytest.mark.slow
@settings(derandomize=True, database=None, max_examples=200, deadline=None)
@given(st.text(st.characters(exclude_categories=["C"]), max_size=20), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_in_any_alphabet_is_never_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding), name="list") == text


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"Ana Ruiz\nBen Okafor\n\0\n",
        NAMES.encode("utf-16")[:-1],
        NAMES.encode("utf-16-le"),
    ],
)
def test_damaged_and_binary_files_are_refused(data):
    with pytest.raises(BadFile, match=r"damaged|not a text file"):
        decode(data, name="list")


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(st.binary(max_size=40))
def test_any_bytes_give_clean_text_or_a_clear_error(data):
    try:
        text = decode(data, name="list")
    except BadFile as error:
        assert "list" in str(error)
    else:
        assert not {"\r", "\0"} & set(text)


def test_writing_makes_folders_and_leaves_only_the_file(tmp_path):
    file = tmp_path / "new folder" / "é.json"
    write_whole(file, b"old")
    write_whole(file, "Zoë\n")
    assert file.read_bytes() == "Zoë\n".encode()
    assert list(file.parent.iterdir()) == [file]


@posix_only
def test_a_new_file_has_ordinary_permissions_and_a_private_one_stays_private(tmp_path):
    file, ordinary = tmp_path / "file", tmp_path / "ordinary"
    ordinary.touch()
    write_whole(file, "one")
    assert file.stat().st_mode == ordinary.stat().st_mode
    file.chmod(0o600)
    write_whole(file, "two")
    assert file.stat().st_mode & 0o777 == 0o600


def failing_with(number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_full_disk_leaves_the_earlier_file_and_no_temporary(tmp_path, monkeypatch):
    file = tmp_path / "game.json"
    write_whole(file, "earlier")
    monkeypatch.setattr(os, "fsync", failing_with(errno.ENOSPC))
    with pytest.raises(BadFile, match="no space left"):
        write_whole(file, "later")
    assert file.read_bytes() == b"earlier"
    assert list(tmp_path.iterdir()) == [file]


def test_a_drive_that_cannot_sync_is_still_written(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_with(errno.ENOSYS))
    write_whole(tmp_path / "file", "text")
    assert (tmp_path / "file").read_bytes() == b"text"


@pytest.mark.parametrize(
    ("name", "cause"), [(".", "is a folder"), ("file/inside", "is a file, not a folder")]
)
def test_a_path_that_cannot_be_written_names_the_cause(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(BadFile, match=cause):
        write_whole(tmp_path / name, "text")


STALLED_WRITE = """
import os, sys
from boardlab.files.disk import write_whole
os.fsync = lambda descriptor: print("writing", flush=True) or input()
write_whole(sys.argv[1], "from the other process")
"""


@posix_only
@pytest.mark.parametrize("is_killed", [True, False])
def test_a_write_clears_away_what_a_killed_one_left_and_spares_one_under_way(tmp_path, is_killed):
    (tmp_path / ".notes.tmp").write_text("somebody else's", encoding="utf-8")
    command = [sys.executable, "-c", STALLED_WRITE, tmp_path / "other.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        if is_killed:
            other.kill()
            other.wait()
        write_whole(tmp_path / "game.json", "text")
        other.communicate(b"\n")
    finished = [] if is_killed else ["other.json"]
    assert sorted(path.name for path in tmp_path.iterdir()) == [".notes.tmp", "game.json", *finished]


def test_an_old_temporary_file_is_cleared_away_even_if_nothing_was_written_to_it(tmp_path):
    old, new = tmp_path / f".{'a' * 16}.tmp", tmp_path / f".{'b' * 16}.tmp"
    old.touch(), new.touch()
    os.utime(old, (0, 0))
    write_whole(tmp_path / "game.json", "text")
    assert (old.exists(), new.exists()) == (False, True)
