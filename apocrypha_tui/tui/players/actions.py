"""What the keys of a seat do in every game. Each game adds its own in `games/<id>/seat.py`."""

from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from apocrypha_tui.engine.command import command
from apocrypha_tui.tui.cells import Row, fit, rule, text, wrap
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.dialogs.ask import Ask
from apocrypha_tui.tui.dialogs.menu import confirm
from apocrypha_tui.tui.dialogs.reader import Reader
from apocrypha_tui.tui.flows.party import sheet_rows
from apocrypha_tui.tui.flows.rolling import two_faces
from apocrypha_tui.tui.keymap import group, key_label

if TYPE_CHECKING:
    from apocrypha_tui.tui.players.seat import SeatScreen

# fmt: off
ROLLING = group(
    "Playing", "tui.players.actions",
    ("roll", "r", "*roll", "Roll what is set up under Next roll"),
    ("real_dice", "d", "real dice", "Type in the faces of your own dice. The log says so"),
) + group(
    "Playing", "tui.flows.rolling",
    ("next_row", "down j", "down", "Next keyword or skill"),
    ("previous_row", "up k", "up", "Previous keyword or skill"),
)
FOR_PLAYERS = group(
    "Playing", "tui.players.actions",
    ("note", "n", "*note", "Write a note that everyone can read"),
    ("prompt", ":", "command", "Type a table command, with tab to complete"),
) + group(
    "Looking", "tui.players.actions",
    ("sheet", "i", "*sheet", "Read your whole sheet"),
    ("big_screen", "v", "*view", "Switch between your seat and the big screen"),
) + group(
    "Looking", "tui.flows.logging",
    ("scroll_back", "pageup", "back", "Scroll the log back"),
    ("scroll_on", "pagedown", "on", "Scroll the log on"),
) + group("Looking", "tui.flows.general", ("next_pane", "tab", "pane", "Next pane, below 80x24"))
FOR_ALL = group(
    "At the table", "tui.screens.manual", ("reference", "R", "rules", "Search the rules"),
) + group(
    "At the table", "tui.players.actions",
    ("pause", "p", "*pause", "Call a pause. Nobody is told who asked, not even the GM"),
    ("next_theme", "ctrl+t", "theme", "Switch between the dark, light and terminal themes"),
    ("plain_glyphs", "A", "ASCII", "Draw with ASCII only, for a poor font"),
    ("show_help", "? f1", "*help", "List the keys"),
    ("leave", "q ctrl+c", "*leave", "Leave the table. Your code brings you back"),
)
# fmt: on


def roll(seat: "SeatScreen") -> None:
    seat.send(command(*seat.kit.roll(seat.sight)))


def real_dice(seat: "SeatScreen") -> None:
    def thrown(typed: str) -> None:
        faces = two_faces(typed, seat.sight.rules.dice.sides)
        seat.send(command(*seat.kit.roll(seat.sight), "dice", *faces))

    names = " then ".join(name for name, _ in seat.kit.dice if name)
    seat.desk.open(Ask(f"Your dice, {names}:" if names else "Your two dice:", thrown))


def note(seat: "SeatScreen") -> None:
    def written(words: str) -> None:
        if words:
            seat.send(command("note", text=words))

    seat.desk.open(Ask("Note for everyone:", written))


def sheet(seat: "SeatScreen") -> None:
    def content(width: int, _: str) -> list[Row]:
        return sheet_rows(seat, seat.sight.who, width) if seat.playing else [text(seat.status())]

    seat.desk.open(Reader("Your sheet", content))


def big_screen(seat: "SeatScreen") -> None:
    seat.big = not seat.big


def prompt(seat: "SeatScreen") -> None:
    seat.prompt()


def pause(seat: "SeatScreen") -> None:
    seat.send("pause")


def next_theme(screen: Layer) -> None:
    screen.desk.look = screen.desk.look.with_next_theme()


def plain_glyphs(seat: "SeatScreen") -> None:
    seat.desk.look = replace(seat.desk.look, ascii=not seat.desk.look.ascii)


def show_help(seat: "SeatScreen") -> None:
    def content(width: int, _: str) -> list[Row]:
        rows: list[Row] = []
        for title, actions in groupby(seat.sight.keys.actions.values(), lambda a: a.group):
            rows.append(rule(text(title, "title"), (), width))
            for action in actions:
                keys = fit(text(" ".join(map(key_label, action.keys)), "key"), 10)
                rows += wrap((*keys, (action.help, "")), width, 10)
            rows.append(())
        return rows

    seat.desk.open(Reader("Keys", content))


def leave(seat: "SeatScreen") -> None:
    about = "The same ssh line and code bring you back."
    seat.desk.open(confirm("Leave the table?", "Leave", seat.desk.host.leave, about))
