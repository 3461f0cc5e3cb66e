"""Random messages from a phone, a script and an assistant, all at once, to the real app."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Event

import pytest

from apocrypha_tui import Refusal, open_campaign
from apocrypha_tui.core.text import one_line
from apocrypha_tui.frontends.programs.channel.saves import Saves
from apocrypha_tui.frontends.programs.channel.table_copy import TableCopy
from apocrypha_tui.frontends.programs.mcp.replies import REPLY_LIMIT
from apocrypha_tui.wiring import GAMES
from tests.core.test_fuzz_commands import ODD, by_completion, mangled
from tests.frontends.programs.assistant import assistant_at
from tests.frontends.seats.hosting.screens import GmProcess
from tests.games.play import OPENING
from tests.support import SOAK, Game, cli

MESSAGES = 500 if SOAK else 40
"""From each program. The phone goes on for as long as they do."""
WORDS = [word for word in ODD if word != "\ud800"] + ["Mira", "Dell", "Orsolya", "roll", "1.2"]
TEXT_ARGUMENTS = {
    "show": ["name"],
    "options": [],
    "help": ["topic"],
    "briefing": [],
    "search_log": ["text", "character", "before"],
    "find_cards": ["text"],
    "read_card": ["name"],
    "write_card": ["name", "text", "known", "replacing"],
    "whisper": ["who", "text"],
}
# These would leave the phone without a seat for the rest of the run.
UNSEATING = ("pc remove", "pc die", "pc bench")
CALLS = {"apocrypha": "call all vs 10", "aprpg": "call all"}


def keeping_play_going(table, system):
    """Without a call, or after a pause that nobody ends, each of the phone's rolls is refused."""
    if table.paused or table.locked:
        return "resume" if table.paused else "rolling unlock"
    return CALLS[system]


def random_lines(chance, folder):
    """Near misses and hits, for the table as it stands. Every third line keeps play going."""
    table = TableCopy(Saves(folder))
    for number in count():
        table.catch_up()
        if number % 3 == 0:
            yield keeping_play_going(table.table, folder.system)
            continue
        line = (
            mangled(chance, table) if chance.random() < 0.7 else by_completion(chance, table, None)
        )
        if not line.startswith(UNSEATING):
            yield line.replace("\ud800", "")


def script(chance, library, folder, heard, phone_has_acted):
    """Returns the log lines that it was answered with. It goes on until the phone has acted."""
    answered, lines = [], random_lines(chance, folder)
    with open_campaign("Salt", data_dir=library.data_dir, by="bot") as bot:
        bot.subscribe(heard.append)
        left = MESSAGES
        while left:
            left -= phone_has_acted.is_set()
            with suppress(Refusal):
                answered.append(bot.send(next(lines)))
            assert bot.state["session"]
    return answered


def assistant(chance, folder, gm):
    """Returns the replies to the commands that were carried out."""
    answered, lines = [], random_lines(chance, folder)
    for _ in range(MESSAGES):
        tool, arguments = "send", {"command": next(lines)}
        if chance.random() < 0.35:
            tool = chance.choice([*TEXT_ARGUMENTS])
            names = [name for name in TEXT_ARGUMENTS[tool] if chance.random() < 0.7]
            arguments = {name: chance.choice(WORDS) for name in names}
        done, reply = gm.attempt(tool, **arguments)
        assert 0 < len(reply) <= REPLY_LIMIT, (tool, arguments)
        assert "The table failed" not in reply, (tool, arguments)
        if done and tool == "send":
            answered.append(reply)
    return answered


def random_tap(chance, parts):
    if (dialog := parts.get("dialog")) and chance.random() < 0.9:
        values = {str(chance.randrange(4)): chance.choice(WORDS)}
        choose = {"do": "choose", "choice": chance.randrange(4)}
        return {"dialog": dialog["id"]} | chance.choice(
            [choose, choose, {"do": "submit", "values": values}, {"do": "close"}]
        )
    actions = [action["name"] for action in parts.get("actions") or ()]
    return {"do": "act", "action": chance.choice([*actions, *["roll"] * 6, chance.choice(WORDS)])}


def phone(chance, client, stop):
    while not (stop.is_set() or client.reading.done()):
        parts, tap = client.parts, random_tap(chance, client.parts)
        if tap["do"] != "close":
            tap |= {"ticket": parts["ticket"], "seen": client.of_type("update")[-1]["number"]}
        client.send(tap if chance.random() < 0.95 else {"do": chance.choice(WORDS)})
        # As fast as a thumb. Any faster, and the server hangs up on a flood.
        time.sleep(0.12)


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("killed", [False, True] if SOAK else [True], ids=lambda k: f"killed={k}")
def test_nothing_hangs_or_fails_and_all_that_was_answered_is_saved_once(
    library, tmp_path, system, killed
):
    with Game(library, system, "Salt", [*OPENING[system], "session start"]) as game:
        folder, player = game.folder, game.table.characters[0].name
    heard, stop, acted, saves = [], Event(), Event(), TableCopy(Saves(folder))
    with (
        GmProcess.playing(library, "Salt", "--web", "0") as app,
        assistant_at(library.data_dir) as gm,
        ThreadPoolExecutor(3) as threads,
    ):
        client = app.at_seats().browse(player)
        app.press("\r", "Next roll")
        tapping = threads.submit(phone, random.Random(1), client, stop)
        try:
            bot = threads.submit(script, random.Random(2), library, folder, heard, acted)
            model = threads.submit(assistant, random.Random(3), folder, gm)
            deadline = time.monotonic() + 3 * MESSAGES + 120
            while not (bot.done() and model.done()):
                assert time.monotonic() < deadline
                app.read(0.05)
                saves.catch_up()
                if any(entry.seat for entry in saves.journal.entries):
                    acted.set()
                is_time = killed and acted.is_set() and len(heard) > MESSAGES // 3
                if is_time and app.process.poll() is None:
                    stop.set()
                    tapping.result()
                    app.kill()
        finally:
            stop.set()
            acted.set()
        tapping.result()
        assert app.process.poll() == (-9 if killed else None)
        assert b"Traceback" not in app.output

    saved = [entry for n in folder.sessions() for entry in folder.session(n).journal.entries]
    tickets = [entry.ticket for entry in saved if entry.ticket]
    assert len(set(tickets)) == len(tickets)

    def sent_by(name):
        prefix = next(entry.ticket for entry in saved if entry.sender == name).partition("-")[0]
        return [entry for entry in saved if entry.ticket.startswith(f"{prefix}-")]

    assert [entry.line_for_sender for entry in sent_by("bot")] == bot.result()
    commands = iter(sent_by("assistant"))
    for reply in model.result():
        assert any(reply.startswith(f"{e.n}. {one_line(e.lines[0])[:60]}") for e in commands), reply
    own = {entry.ticket for entry in sent_by("bot")}
    log = "\n".join(e.line_for_sender if e.ticket in own else e.line for e in saved)
    assert "\n".join(heard) in log
    assert min(len(bot.result()), len(model.result())) > MESSAGES // 10
    assert len(client.of_type("update")) > 5
    assert any(entry.seat for entry in saved)
    assert [path.read_text() for path in tmp_path.rglob("crash*")] == []
    assert cli(library, "check", "Salt").returncode == 0
