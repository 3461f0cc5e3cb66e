"""What a dialog used is given back when it closes."""

import asyncio
import gc
import weakref

from textual.strip import Strip

from apocrypha_tui.frontends.tui.terminal import garbage


def test_closed_menus_leave_no_painted_lines_behind(gm):
    def lines_after_a_menu():
        assert "Mira Voss" in gm.press("p").screen
        assert gm.press("<escape>").screen
        gc.collect()
        return sum(type(each) is Strip for each in gc.get_objects())

    _, before, after = (lines_after_a_menu() for _ in range(3))
    assert after - before < 10


class Circle:
    def __init__(self):
        self.itself = self


def test_garbage_goes_after_each_dialog_and_a_tables_own_after_the_table(monkeypatch):
    monkeypatch.setattr(garbage, "_SECONDS_TO_CLOSE", 0)
    collected = garbage.PromptlyCollected()

    async def close_a_dialog():
        collected.dialog_closed()
        await asyncio.sleep(0.001)

    table = Circle()
    asyncio.run(close_a_dialog())
    table, dialog = weakref.ref(table), weakref.ref(Circle())
    asyncio.run(close_a_dialog())
    assert dialog() is None and table() is not None
    collected.table_closed()
    asyncio.run(close_a_dialog())
    assert table() is None
