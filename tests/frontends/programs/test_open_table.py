"""`run` and the Python API, while an app in another process has the campaign open."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest

from apocrypha_tui import Refusal, open_campaign
from apocrypha_tui.frontends.programs.channel import client
from apocrypha_tui.frontends.programs.channel.link import Link
from tests.frontends.programs.headless_app import headless_app
from tests.support import APOCRYPHA_PARTY, WINDOWS, Game, cli

SCRIPT = """\
roll Mira Smuggler vs hard -- Or the rope breaks.
roll Nobody
dice 4d20
undo
session start
note -- Fähre 影
"""


def opened(library, **how):
    return open_campaign("Salt", data_dir=library.data_dir, **how)


def logged(folder):
    return [entry.line for entry in folder.journal().entries[2:]]


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_run_prints_the_same_with_the_app_as_without_it(library, salt, flags):
    with Game(library, "apocrypha", "Alone", APOCRYPHA_PARTY):
        pass
    how = ("--keep-going", "--seed", 7, *flags)
    alone = cli(library, "run", "Alone", *how, stdin=SCRIPT)
    with headless_app(library):
        joined = cli(library, "run", "Salt", *how, stdin=SCRIPT)
    assert "Mira Voss rolls" in alone.stdout
    assert (joined.returncode, joined.stdout, joined.stderr) == (1, alone.stdout, alone.stderr)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["", "tcp"])
def test_the_log_says_which_program_sent_each_entry(library, salt, how):
    with headless_app(library, how=how):
        cli(library, "run", "Salt", "--by", "button box", stdin="note -- one")
        with opened(library) as script:
            assert script.send("note -- two") == "Note — two"
    assert logged(salt) == ["Note (by button box) — one", "Note (by script) — two"]
    found = cli(library, "log", "Salt", "--json", "--search", "button").stdout
    assert json.loads(found)["by"] == "button box"


def test_with_no_app_only_a_script_that_gives_its_name_is_marked(library, salt):
    for name in (None, "bot"):
        with opened(library, by=name) as script:
            assert script.send("note -- hello") == "Note — hello"
    assert logged(salt) == ["Note — hello", "Note (by bot) — hello"]
    with pytest.raises(Refusal, match="cannot be empty"):
        opened(library, by=" ")


def test_a_subscriber_hears_everyones_lines_in_order_into_the_next_session(library, salt):
    heard = Queue()
    with headless_app(library), opened(library) as bot, opened(library, by="box") as box:
        bot.subscribe(heard.put)
        box.send("fear 5")
        assert heard.get(timeout=60) == "Correction: Fear 1→5 (by box)"
        assert bot.state["fear"] == 5
        box.send("note -- last")
        box.send("session start")
        own = bot.send("note -- mine")
        lines = [heard.get_nowait() for _ in range(3)]
        assert (lines[0], lines[2], heard.empty()) == ("Note (by box) — last", own, True)
        assert "Session 2" in lines[1]


def test_programs_that_send_at_once_are_each_saved_in_their_own_order(library, salt):
    def play(name):
        with opened(library, by=name) as script:
            for number in range(15):
                script.send(f"note -- {number}")

    with headless_app(library), ThreadPoolExecutor(3) as threads:
        list(threads.map(play, "abc"))
    entries = salt.journal().entries
    for name in "abc":
        assert [int(e.text) for e in entries if e.sender == name] == [*range(15)]


def test_a_script_gives_way_to_the_app_and_outlasts_it_missing_nothing(library, salt):
    heard = []
    with opened(library, by="bot") as bot:
        bot.subscribe(heard.append)
        bot.send("note -- before")
        with headless_app(library):
            cli(library, "run", "Salt", stdin="note -- meanwhile")
        bot.send("note -- after")
        with headless_app(library):
            bot.send("note -- again")
    assert [line.partition(" — ")[2] for line in heard] == ["before", "meanwhile", "after", "again"]


def test_with_no_app_a_second_script_is_refused_as_it_always_was(library, salt):
    with opened(library):
        assert "Salt is open in process" in cli(library, "run", "Salt", stdin="fear 2").stderr


@pytest.mark.parametrize(
    ("how", "told"), [("dies-after", "it had saved this"), ("dies-before", "before it saved this")]
)
def test_if_the_app_dies_in_mid_command_the_caller_is_told_and_it_is_done_once(
    library, salt, how, told
):
    with headless_app(library, how=how) as app:
        result = cli(library, "run", "Salt", "--json", stdin="fear +1 -- fatal\nfear +1")
        assert app.wait(60) == 9
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["ok"], each["state"]["fear"]) for each in replies] == [(True, 2), (True, 3)]
    assert told in result.stderr
    assert len(logged(salt)) == 2


@pytest.mark.skipif(WINDOWS, reason="Windows has no signal that suspends a process")
def test_a_command_refused_by_a_suspended_app_is_never_carried_out_later(
    library, salt, monkeypatch
):
    monkeypatch.setattr(client.connect, "__defaults__", (0.2,))
    with headless_app(library) as app, opened(library) as script:
        app.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(Refusal, match="does not answer"):
                script.send("fear 9")
            assert script.state["fear"] == 1
        finally:
            app.send_signal(signal.SIGCONT)
        monkeypatch.setattr(client.connect, "__defaults__", (60,))
        script.send("note -- awake")
    assert logged(salt) == ["Note (by script) — awake"]


def test_a_listener_that_fails_on_anothers_line_still_hears_the_next(library, salt, caplog):
    heard = Queue()

    def listener(line):
        heard.put(line)
        raise ValueError(line)

    with headless_app(library), opened(library) as bot, opened(library) as box:
        bot.subscribe(listener)
        for text in ("one", "two"):
            box.send(f"note -- {text}")
            assert heard.get(timeout=60).endswith(text)
    assert "A listener failed" in caplog.text


def test_an_assistant_borrows_the_campaign_from_a_script_whose_listener_hears_it(library, salt):
    heard = Queue()
    assistant = Link(salt, library, standing="assistant", name="gm", visits=True)
    with opened(library) as bot, assistant:
        bot.subscribe(heard.put)
        assistant.send("note -- borrowed")
        assert heard.get(timeout=60) == "Note (by gm) — borrowed"
        assert bot.send("note -- back") == heard.get_nowait()


def test_the_state_can_still_be_read_after_closing(library, salt):
    with opened(library) as script:
        script.send("fear 4")
    library.delete(salt)
    assert script.state["fear"] == 4
