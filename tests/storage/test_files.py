"""Reading whole files."""

import errno
import os
import tracemalloc
from types import SimpleNamespace

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import MB, read_bytes, write_whole


def test_a_small_file_takes_little_memory_whatever_its_limit(tmp_path):
    (path := tmp_path / "small").write_bytes(b"abc")
    tracemalloc.start()
    data, (_, peak) = read_bytes(path, 100 * MB), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert data == b"abc" and peak < MB


def test_a_file_that_is_longer_than_it_said_is_read_whole_up_to_the_limit(tmp_path, monkeypatch):
    (path := tmp_path / "growing").write_bytes(b"abcdef")
    with monkeypatch.context() as patch:
        patch.setattr("os.fstat", lambda _: SimpleNamespace(st_size=2))
        assert read_bytes(path, 6) == b"abcdef"
        with pytest.raises(Refusal, match="over the limit"):
            read_bytes(path, 5)


def held_for(tries, monkeypatch, meanwhile=lambda: None):
    """Make `os.replace` fail as it does on Windows while a sync client has the file open."""
    replace, left = os.replace, iter(range(tries))

    def replace_unless_held(*paths):
        if next(left, None) is None:
            return replace(*paths)
        meanwhile()
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(os, "replace", replace_unless_held)
    monkeypatch.setattr("time.sleep", lambda _: None)


def test_a_file_that_another_program_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    held_for(3, monkeypatch)
    write_whole(tmp_path / "a", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "new"}


def test_a_file_that_stays_held_is_refused_with_that_cause(tmp_path, monkeypatch):
    (tmp_path / "a").write_text("old")
    held_for(100, monkeypatch)
    with pytest.raises(Refusal, match="close any program that has it open"):
        write_whole(tmp_path / "a", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_what_the_holder_wrote_is_noticed_before_the_next_try(tmp_path, monkeypatch):
    (path := tmp_path / "a").write_text("old")
    held_for(1, monkeypatch, lambda: path.write_text("theirs"))

    def require_unchanged():
        if path.read_text() != "old":
            raise Refusal("Changed.")

    with pytest.raises(Refusal, match="Changed"):
        write_whole(path, "new", last_check=require_unchanged)
    assert path.read_text() == "theirs"
