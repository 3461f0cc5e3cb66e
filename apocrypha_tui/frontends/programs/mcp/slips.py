"""Mistakes in a table command that only an assistant makes."""

from collections.abc import Collection

from apocrypha_tui.core.grammar.words import Word, split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import UnknownCommand
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.table.rules.bus import Bus

_MEANS_SAY = ("narrate", "tell", "speak", "describe", "ask", "announce", "read")


def require_one_command(bus: Bus, command: str) -> None:
    """A second would become part of the first one's text, which the players may read."""
    for line in command.strip().splitlines()[1:]:
        words = [*map(Word, line.split()[:2])]
        if bus.game.rulebook.get(words) and words[0].text.islower():
            raise Refusal(
                f'"{shorten(line.strip())}" looks like a second command: send one at a time, '
                "each on one line."
            )


def require_known_verb(bus: Bus, command: str, tools: Collection[str]) -> None:
    """For a command that was refused: if it is none at all, say where they are listed."""
    line = split_line(command)
    try:
        bus.parse(line)
    except UnknownCommand as unknown:
        if line.words and (verb := line.words[0].text) in tools:
            raise Refusal(f'"{verb}" is a tool, not a table command: call it.') from None
        if line.words and line.words[0].text.casefold() in _MEANS_SAY:
            raise Refusal(
                'To narrate, send "say -- TEXT". To speak, "say as NAME -- TEXT".'
            ) from None
        raise Refusal(f'{unknown} The tool "help" lists the commands.') from None
    except Refusal:
        return
