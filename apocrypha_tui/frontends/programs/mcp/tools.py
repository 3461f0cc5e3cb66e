"""The assistant's tools. Each one's docstring is what the assistant reads of it."""

import asyncio
import json
import time
from typing import Annotated

from pydantic import Field

from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.model import CardKind, Count, Modifier
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.rolls.rules.dice import DiceRequest, Group, Throw
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.frontends.programs.channel.messages import Whisper
from apocrypha_tui.frontends.programs.mcp import cards, looking, manual, options
from apocrypha_tui.frontends.programs.mcp.history import LogSearch
from apocrypha_tui.frontends.programs.mcp.replies import (
    REPLY_LIMIT,
    bounded,
    entry_line,
    short_lines,
)
from apocrypha_tui.frontends.programs.mcp.slips import require_known_verb, require_one_command
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable
from apocrypha_tui.frontends.programs.mcp.waiting import (
    call_replaced,
    with_reminders,
    words_to_read_aloud,
)
from apocrypha_tui.storage.players.whispers import WHISPER_LIMIT, whisper_text

_ECHO_LIMIT = 2_000
_WHISPERS_SHOWN = 5
_LONGEST_WAIT = 50
"""Seconds. Many clients give up on a call after 60."""
_SECONDS_BETWEEN_LOOKS = 0.2
_Page = Annotated[int, Field(ge=1, le=9_999)]


class Tools:
    def __init__(self, table: AssistantTable) -> None:
        self._table = table
        self._log = LogSearch(table)
        self.reading = (
            *(self.show, self.options, self.help, self.odds, self.search_log),
            *(self.briefing, self.find_cards, self.read_card, self.wait),
        )
        self.destructive = (self.send, self.write_card)
        """These can overwrite or remove what is there. The others that write only add to it."""
        self.writing = (*self.destructive, self.roll_dice, self.whisper)

    def send(
        self,
        command: Annotated[str, Field(description="One table command. Its text may have lines.")],
    ) -> str:
        """Carry out one table command as the GM, and get its log entry. This is how anything
        happens: narration ("say -- TEXT"), speech ("say as NAME -- TEXT"), a roll ("call WHO ..."
        for a player with a seat, else "roll WHO ..."), a scene ("scene start -- QUESTION"), harm, a
        clock, the oracle, a picture. The table throws the dice and keeps the counts. A refusal
        changes nothing. "help" gives the form of each command.
        """
        require_one_command(self._table.bus, command)
        before = self._table.bus.table
        try:
            sent = self._table.send(command)
        except Refusal:
            tools = [tool.__name__ for tool in (*self.reading, *self.writing)]
            require_known_verb(self._table.bus, command, tools)
            raise
        table, n = self._table, sent.at[1]
        reply = entry_line(n, sent.text, _ECHO_LIMIT) + words_to_read_aloud(table, n)
        return with_reminders(table, reply + call_replaced(table, before, n))

    def show(self, name: str = "", page: _Page = 1) -> str:
        """The table as it stands, secrets included: scene, pools, characters, adversaries, clocks,
        what waits for the GM, and what the players have done since you last looked. With the
        name of a character, an adversary, an ally or a group, or "party", that whole sheet.
        """
        return looking.sheet(self._table, name, page) if name.strip() else looking.show(self._table)

    def options(self, name: str = "") -> str:
        """What can be done now: what waits for the GM, and the spends and amendments that the
        rules allow at this moment, as commands that are ready to send, with what each would do.
        With the name of a character or an adversary, more that concern them, and any moves.
        """
        return options.options(self._table, name)

    async def wait(self, seconds: Annotated[float, Field(ge=0, le=_LONGEST_WAIT)] = 30) -> str:
        """Wait until a player speaks, acts or whispers at their seat, and get what they said or
        did. Use it after a "say" that wants an answer, after a "call", and in a pause. It returns
        at once if there is something that you have not been told.
        """
        table, deadline = self._table, time.monotonic() + seconds
        # Another call may be told the news first, and this one must still end with it.
        since = table.told
        while True:
            async with table.in_use:
                table.catch_up()
                if table.done_by_others(since) or table.whispers.unread():
                    return with_reminders(table, "Someone has acted.", since)
                if time.monotonic() >= deadline:
                    return with_reminders(table, "Nobody has acted: wait again, or go on.")
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def help(self, topic: str = "", page: _Page = 1) -> str:
        """How to write a table command (topic "roll", "foe add"), or a page of the rules in force
        (topic "Making a character"), or the adversaries that can be summoned (topic "Bestiary"),
        or the pictures that can be shown (topic "Pictures"). With no topic, the list of them all.
        """
        return manual.look_up(self._table, topic, page)

    def roll_dice(
        self,
        groups: Annotated[
            list[Group],
            Field(description='Such as [{"n": 2, "d": 6, "label": "rubble"}]: n dice of d sides.'),
        ],
        modifier: int = 0,
        threshold: Annotated[int | None, Field(description="The total to reach.")] = None,
        secret: Annotated[bool, Field(description="Keep them from the players.")] = False,
    ) -> str:
        """Throw loose dice, and log them. They move no token and wound nobody, so for a
        character's action use "send" with a "roll" command instead.
        """
        table = self._table
        request = DiceRequest.read(
            json.dumps(
                {
                    "groups": [group.plain() for group in groups],
                    "modifier": modifier,
                    "threshold": threshold,
                }
            )
        )
        sent = table.send(LooseDice(dice=request, secret=secret))
        throw = Throw(request, [*map(list, LooseDice.model_validate(sent.command).faces)])
        result = throw.described(table.game.rolls.name_throw(throw))
        if result["outcome"]:
            result["note"] = 'No token has moved. For a character\'s action, send "roll WHO ...".'
        if len(json.dumps(result, ensure_ascii=False)) > REPLY_LIMIT:
            result |= {"groups": None, "note": "The faces are too many to list: the log has them."}
        return json.dumps(result, ensure_ascii=False)

    def odds(
        self,
        modifier: Modifier = 0,
        difficulty: Annotated[
            Count | None, Field(description="A number, if the game has any.")
        ] = None,
    ) -> str:
        """The exact chance of each outcome of a character's roll, by the rules in force."""
        game = self._table.game
        chances = game.odds(self._table.bus.rules, modifier, difficulty)
        rows = game.rolls.odds_by_label(chances).items()
        return "\n".join(f"{label}: {float(chance):.1%} ({chance})" for label, chance in rows)

    def search_log(
        self,
        text: Annotated[str, Field(description="Words that must all occur.")] = "",
        character: Annotated[str, Field(description="Only entries about them.")] = "",
        before: Annotated[str, Field(description='Only those before an entry, as "3.12".')] = "",
        entry: Annotated[str, Field(description='Read this one in full, as "3.12".')] = "",
        page: Annotated[_Page, Field(description='Of a long "entry".')] = 1,
    ) -> str:
        """Search the log of every session, newest first. With no arguments, the latest entries.
        With "entry", all of one entry, however long.
        """
        if entry.strip():
            return self._log.entry(entry, page)
        if page > 1:
            raise Refusal('"page" is for a long "entry": for earlier hits, give "before".')
        return self._log.search(text, character, before)

    def briefing(self, page: _Page = 1) -> str:
        """What the GM needs before playing: the table's agreements, last time, the last scene's
        words, your secret notes, open threads, clues and cards not yet revealed, hidden clocks,
        planned scenes, lasting wounds, and who has lacked the spotlight. Read every page.
        """
        return looking.briefing(self._table, page)

    def find_cards(self, text: str = "", kind: CardKind | None = None, page: _Page = 1) -> str:
        """Search the GM's notebook by name, alias or text. With no text, list its cards."""
        return cards.find_cards(self._table, text, kind, page)

    def read_card(self, name: str, page: _Page = 1) -> str:
        """Read a card of the notebook. Players get only its Known part, and only once revealed."""
        return cards.read_card(self._table, name, page)

    def write_card(
        self,
        name: str,
        text: Annotated[str, Field(description="Markdown for the GM. [[Name]] links a card.")] = "",
        known: Annotated[str, Field(description="What players get once it is revealed.")] = "",
        kind: Annotated[CardKind | None, Field(description="For a new card.")] = None,
        replacing: Annotated[
            str, Field(description='An exact passage of the card, whose place "text" takes.')
        ] = "",
    ) -> str:
        """Write a new, secret card, or add to the card that has that name. To change what a card
        says, give "replacing". To show it to the players, send "card reveal NAME".
        """
        return cards.write_card(self._table, name, text, known, kind, replacing)

    def whisper(self, who: str, text: str = "") -> str:
        """Read what one player and the GM have said in private and, with a text, answer. The
        player gets it at their seat. Whispers stay out of the log.
        """
        table = self._table
        character = find(who, "character", table.bus.table.characters)
        if text.strip():
            table.link.whisper(Whisper(who=character.id, from_gm=True, text=whisper_text(text)))
        said_so_far = table.whispers.conversation(character.id)
        if unread := sum(not (said.read or said.from_gm) for said in said_so_far):
            table.link.whisper(Whisper(who=character.id, from_gm=True))
        lines = (
            f"{'GM' if said.from_gm else character.name}: {one_line(said.text)}"
            for said in said_so_far[-max(unread + 1, _WHISPERS_SHOWN) :]
        )
        newest_first = [*short_lines(lines, WHISPER_LIMIT + 100)][::-1]
        if text.strip() and character.id not in table.program().seated:
            newest_first.insert(0, f"({character.name}'s player has no seat now, so this waits.)")
        shown = bounded(newest_first, "Earlier ones are left out.").split("\n")
        return "\n".join(reversed(shown)) or f"Nothing has been whispered with {character.name}."
