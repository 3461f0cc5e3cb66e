"""Cards with a marker in every kind of secret place are revealed, hidden, renamed, edited from
outside, undone and merged. Players read what was published, all of it, and nothing else."""

import random
import re
import shutil
from contextlib import suppress
from itertools import count

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.web.pages.list_parts import card_parts, handout_of
from apocrypha_tui.frontends.seats.web.pages.phone_dialogs import OpenCard
from apocrypha_tui.wiring import GAMES
from tests.exchange.chronicle.pages import chronicle_of
from tests.exchange.files import contents, export
from tests.features.notebook.cards import write
from tests.features.table.test_secrets_at_random import at_a_seat, from_the_files
from tests.markdown.notes import section_body
from tests.storage.sync.laptops import two_laptops
from tests.support import SOAK

SECRET = "Xyzzy"
WORD = re.compile(r"Open[0-9]+w")
"""Each version of a Known section has one of its own."""
NAME = re.compile(r"(?:Card|Mask)[0-9]+q")
TO_SECRETS = f"[[{SECRET} King]] [[{SECRET} King|The {SECRET}]] [[The {SECRET}]] [[{SECRET} too]]"
"""Links to a card that is never revealed, by its name and its alias, and to one never written."""
KINDS = ("person", "thread", "clue", "thing")
REVEALS = ["card reveal {card}", "card reveal {card}", "card reveal {card} as {mask}"]
ON_EITHER_COMPUTER = [*REVEALS, "card hide {card}", "edit", "undo", "card close {card} -- Done"]
LINES = [*ON_EITHER_COMPUTER, *REVEALS, "card rename {card} {new}", "card remove {card}", "redo"]
LINES += ["card give {card} to Mira", "retract {n}", "recap -- {recap}", "session start"]
LINES += ["write", "write", "edit", "move", "swap", "merge"]


class Evening:
    """It plays at random, and keeps its own account of what each reveal gave the players."""

    def __init__(self, game, seed):
        self.game, self.chance, self.numbers = game, random.Random(seed), count(1)
        self.published = {}
        """By the id of a reveal's entry: its name, its word, and whether it chose that name."""

    def text(self, campaign):
        names = [card.name for card in campaign.notebook.cards()]
        other, word = self.chance.choice(names), f"Open{next(self.numbers)}w"
        return (
            f"---\ntype: {self.chance.choice(KINDS)}\naliases: [{SECRET}]\n---\n{SECRET}\n\n"
            f"# GM Notes\n## Known\n{SECRET}\n\n# Open\n## Known\n{word} [[{other}]] "
            f"[[{other}|{other}]] [{other}]({other}.md) {TO_SECRETS}\n\n"
            f"{section_body(self.chance, SECRET, word)}\n\n## GM\n{SECRET}\n"
        )

    def step(self, campaign, lines):
        line, notebook = self.chance.choice(lines), campaign.notebook
        notebook.refresh()
        cards, number = [c for c in notebook.cards() if SECRET not in c.name], next(self.numbers)
        shown = [card for card in cards if campaign.bus.table.card_state(card).revealed]
        card = self.chance.choice([*cards, *shown]) if cards else None
        new = notebook.folder / f"Card{number}q.md"
        if line == "merge":
            self.merge()
        elif line == "write" or card is None:
            new.write_text(self.text(campaign), "utf-8")
        elif line in ("edit", "move", "swap"):
            if line != "edit":
                card.path.rename(new)
            if line != "move":
                card.path.write_text(self.text(campaign), "utf-8")
        else:
            with suppress(Refusal):
                self.send(campaign, line, card, number)
        return line

    def send(self, campaign, line, card, number):
        entry = campaign.send(
            line.format(
                card=card.name,
                new=f"Card{number}q",
                mask=f"Mask{number}q",
                n=self.chance.randint(1, len(campaign.bus.journal.entries)),
                recap=" ".join(self.game.recap.split()) if "recap" in line else "",
            )
        )
        if entry.kind == "card_reveal":
            (name,) = NAME.findall(entry.public_lines[0])
            assert name == f"Mask{number}q" or "{mask}" not in line
            word = WORD.search(campaign.notebook.body(entry.card))[0]
            self.published[entry.id] = name, word, name != entry.command["card"]["name"]

    def merge(self):
        game = self.game
        ours, theirs = two_laptops(game.library, game.folder)
        for campaign in (theirs.open(), game.campaign):
            for _ in range(3):
                self.step(campaign, ON_EITHER_COMPUTER)
        theirs.close()
        session = game.folder.session_path(game.table.session).name
        ours.receive(theirs, session, f"copy {next(self.numbers)} of {session}")
        while forks := game.campaign.open_forks():
            try:
                game.campaign.settle(forks[0], "both")
            except Refusal:
                game.campaign.settle(forks[0], self.chance.choice(["table", "other"]))
        shutil.rmtree(theirs.library.data_dir)

    def players_should_have(self):
        """Worked out from the kinds of the entries that stand, and from no table."""
        have, chosen = {}, {}
        for journal in self.game.folder.journals([]):
            for entry in journal.standing():
                if entry.kind == "card_reveal":
                    name, word, chose = self.published[journal.entries[entry.n - 1].id]
                    own = name if not chose else entry.command["card"]["name"]
                    if not chose:
                        # A merge may have put another reveal before it, whose name then stays.
                        kept = have[entry.card][0] if entry.card in have else chosen.get(entry.card)
                        name = kept or name
                    have[entry.card], chosen[entry.card] = (name, word), name != own and name
                elif entry.kind in ("card_hide", "card_remove"):
                    have.pop(entry.card, None)
        return {name for name, _ in have.values()}, {word for _, word in have.values()}


def on_a_phone(seat):
    return [OpenCard(seat, card.name, card.kind).layout({}) for card in seat.cards()]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(40 if SOAK else 2))
def test_players_get_the_words_that_were_revealed_and_no_marker(game, seed, tmp_path):
    evening, out = Evening(game, seed), tmp_path / "out"
    write(game.campaign.notebook.folder, {f"{SECRET} King.md": f"---\nalias: The {SECRET}\n---\n"})
    service = SeatService(GmController(GAMES[game.folder.system], game.campaign))
    seat = service.join(Seat(game.table.characters[0].id))
    ever_had, withdrawn = set(), set()
    for step in range(1, 81):
        line = evening.step(game.campaign, ["merge"] if step == 40 else LINES)
        names, words = evening.players_should_have()
        whole = [seat.cards(), on_a_phone(seat)]
        on_tv = (card := seat.service.view.handout()) and handout_of(card)
        in_part = [card_parts(seat, "", 100), on_tv, game.players_log, game.recap]
        if step % 16 == 0:
            export(game.folder, out, players=True)
            whole += [chronicle_of(game.library, game.folder).source, contents(out)]
            in_part += (*at_a_seat(seat, game.bus, "Mira"), *from_the_files(game, out))
        for view in map(repr, (*whole, *in_part)):
            assert SECRET.lower() not in view.lower(), (line, view)
            assert {*NAME.findall(view)} <= names and {*WORD.findall(view)} <= words, (line, view)
        for view in map(repr, whole):
            assert ({*NAME.findall(view)}, {*WORD.findall(view)}) == (names, words), line
        ever_had |= words
        withdrawn |= ever_had - words
    assert withdrawn
