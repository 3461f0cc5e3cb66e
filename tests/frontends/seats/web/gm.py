"""What the GM does at a served table that is not a table command."""

from tests.support import EVENING


def whisper(table, name, text):
    who, whispers = table.place(name).character, table.controller.whispers
    table.call(lambda: whispers.send(who, text, from_gm=True, at=EVENING))
