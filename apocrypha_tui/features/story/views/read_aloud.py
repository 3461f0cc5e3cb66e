"""What the GM is shown as a planned scene begins."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.ui.dialogs import Block, Choice, Heading, Page, Paragraph, nothing
from apocrypha_tui.ui.phrases import phrase


def read_aloud_page(command: Command | None) -> Page | None:
    """Nothing, unless the plan has words to read or lines that were left out."""
    if not (isinstance(command, StartScene) and command.plan and command.contents):
        return None
    contents = command.contents
    content: list[Block] = []
    if contents.aloud:
        content += [Heading("Read aloud")]
        content += (Paragraph(phrase(line)) for line in contents.aloud.split("\n"))
    if contents.faults:
        content += [Heading("Not as planned", "undo, edit the card and start again, or play on")]
        content += (Paragraph(phrase(each, "mixed"), term=phrase("-")) for each in contents.faults)
    play = Choice("play", nothing, "enter", closes=True)
    return Page(command.plan.name, lambda _: content, [play]) if content else None
