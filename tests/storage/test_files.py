"""Reading whole files."""

import tracemalloc
from types import SimpleNamespace

import pytest

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.files import MB, read_bytes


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
