"""Bytes from a terminal, as keys, clicks and pastes."""

import asyncio
import tracemalloc

import pytest
from textual import events

from apocrypha_tui.frontends.tui.terminal.input_reader import PASTE_LIMIT, InputReader


def events_in(*packets):
    async def read():
        heard = []
        reader = InputReader(heard.append)
        for packet in packets:
            reader.receive(packet)
        return heard

    return asyncio.run(read())


def keys_in(*packets):
    return [e.text if isinstance(e, events.Paste) else e.key for e in events_in(*packets)]


def test_keys_are_the_same_wherever_the_line_splits_them():
    burst = "é\x1b[A\x1b[200~q\r\x1b[201~\x1bOP\x1bu\r\x1bb".encode()
    for at in range(len(burst)):
        keys = keys_in(burst[:at], burst[at:])
        assert keys == ["é", "up", "q\r", "f1", "escape", "u", "enter", "alt+b"]


def test_a_terminals_own_reports_are_not_keys():
    assert keys_in(b"\x1b[?62;4c\x1b[I\x1b[?2048;2$y\x1b[3;4R\x1b[" + b"9" * 60 + b"~r") == ["r"]


@pytest.mark.parametrize("at", range(13))
def test_an_old_style_click_is_read_past_the_columns_that_ascii_has(at):
    burst = b"\x1b[M \xc3\xa9\x1b[M#\xc3\xa9"
    heard = [(type(e), e.button, e.x, e.y) for e in events_in(burst[:at], burst[at:])]
    assert heard == [(events.MouseDown, 1, 162, 136), (events.MouseUp, 1, 162, 136)]


def test_old_style_drags_and_the_wheel_are_read_too():
    kinds = [type(event) for event in events_in(b"\x1b[M@!!\x1b[M`!!\x1b[Ma!!\x1b[M \0\0")]
    assert kinds == [events.MouseMove, events.MouseScrollUp, events.MouseScrollDown]


def test_an_endless_paste_takes_bounded_memory():
    packets = [b"\x1b[200~", *[b"x" * 4096] * 8_000, b"\x1b[201~r"]
    tracemalloc.start()
    try:
        keys = keys_in(*packets)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert keys == ["x" * PASTE_LIMIT, "r"] and peak < 5 * PASTE_LIMIT
