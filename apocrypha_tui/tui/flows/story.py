"""Scenes, sessions and acts, with the recap and the retrospective."""

from functools import partial

from apocrypha_tui.engine.command import command
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.storage.memory import recap_text, retrospective_text
from apocrypha_tui.tui.cells import Row, paragraphs
from apocrypha_tui.tui.dialogs.form import Field, Form, Values
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.dialogs.reader import Reader
from apocrypha_tui.tui.flows.offers import offer, open_form
from apocrypha_tui.tui.flows.party import growth
from apocrypha_tui.tui.table.gm import GmTable


def story(table: GmTable) -> None:
    now, session = table.table.story, table.table.session
    scene, act = shorten(now.scene_question, 40), shorten(now.act_question, 40)
    items = [
        offer(table, "End the scene", ["scene end"], "e", scene, ask="How was it answered?"),
        offer(table, "Start a scene", ["scene start"], "s", ask="The scene's question:"),
        Item("End the act", partial(_look_back, table), act, "a", "With a retrospective.")
        if act
        else offer(table, "Start an act", ["act start"], "a", ask="The act's larger question:"),
        offer(
            table,
            f"End session {session}",
            ["session end"],
            "x",
            run=partial(table.play.end_session, table),
        ),
        Item(f"Start session {session + 1}", partial(start_session, table), key="n"),
        Item("Read the recap", partial(recap, table), key="y"),
    ]
    table.desk.open(Menu("Story", items))


def start_session(table: GmTable) -> None:
    """Asked first, since undo does not reach back past the start of a session."""
    number = table.table.session
    items = [
        Item(
            f"Start session {number + 1}, with a recap",
            partial(table.order, "session start"),
            key="y",
            about=f"Undo will no longer reach into session {number}.",
        ),
        Item(f"Stay in session {number}", table.stay, key="n"),
    ]
    table.desk.open(Menu("A new session?", items))


def _prose(words: str, width: int) -> list[Row]:
    """A line that heads a list, or the whole, stands out."""
    lines = words.split("\n")
    return [
        row
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
        for row in paragraphs(
            line, width, "title" if following[:2] == "- " and line[:2] != "- " else ""
        )
    ]


def recap(table: GmTable) -> None:
    told = recap_text(table.campaign.folder, table.table)

    def keep(values: Values) -> None:
        if values["recap"] != told.strip():
            table.order("recap", text=values["recap"])
            reader.close()
            recap(table)

    def amend() -> None:
        question = "Tell it as the table remembers it. ctrl+s keeps it."
        field = Field("recap", "Recap", told, question, multiline=True)
        table.desk.open(Form("Amend the recap", [field], keep))

    actions = [Item("amend", amend, key="e"), Item("play", lambda: reader.close(), key="enter")]
    reader: Reader = Reader("Recap", lambda width, _: _prose(told, width), actions)
    table.desk.open(reader)


def _look_back(table: GmTable) -> None:
    told = retrospective_text(table.campaign.folder, table.table)
    now = table.table.story

    def write() -> None:
        question = "What happened, what changed, and what has earned growth?"
        open_form(
            table,
            f"Act {now.act}: {shorten(now.act_question)}",
            [Field("told", "Retrospective", question=question)],
            lambda values: command("act end", text=values["told"]),
            then=ended,
        )

    def ended() -> None:
        reader.close()
        growth(table, "The act is over. Who has grown?")

    actions = [Item("write the retrospective and end the act", write, key="enter")]
    reader = Reader("Looking back", lambda width, _: _prose(told, width), actions)
    table.desk.open(reader)
