"""The recap: reading it, copying it and editing it."""

from collections.abc import Iterator
from functools import partial

from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.features.story.rules.scenes import EditRecap
from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.views.campaign import GmCampaign
from apocrypha_tui.ui.dialogs import Block, Choice, Copy, Form, Page, Paragraph, Step, nothing
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.phrases import phrase

_BULLET = "- "


def prose(text: str) -> Iterator[Block]:
    """Plain text, line by line. A line that heads a list of bullets stands out."""
    lines = text.split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if line.startswith(_BULLET):
            yield Paragraph(phrase(line.removeprefix(_BULLET)), term=phrase(_BULLET.strip()))
        else:
            yield Paragraph(phrase(line, "title" if following.startswith(_BULLET) else "plain"))


def copy_of_recap(campaign: GmCampaign) -> Copy:
    return Copy(recap_text(campaign.folder, campaign.bus.table), "The recap")


def open_briefing(campaign: GmCampaign) -> Page:
    # It reads cards with the Markdown library, which is slow to load.
    from apocrypha_tui.features.story.menus.briefing import briefing_page

    return briefing_page(campaign)


def recap_page(gm: Actor, campaign: GmCampaign) -> Page:
    read: tuple[object, str] | None = None

    def wording() -> object:
        return gm.table.story, campaign.bus.journal.story_version

    def told() -> str:
        """The sessions' files are read again only once the recap, or the story, has changed."""
        nonlocal read
        if read is None or read[0] != wording():
            read = wording(), recap_text(campaign.folder, gm.table)
        return read[1]

    def edit() -> Form:
        question = "Tell it as the table remembers it. ctrl+s keeps it."
        field = Field("Recap", told(), question, multiline=True)

        def keep(answers: Answers) -> Step:
            if answers[field] == field.value.strip():
                return None
            return gm.send(EditRecap(text=require_short(answers[field])))

        return Form("Edit the recap", [field], keep)

    told()  # A session that cannot be read is refused before the page opens.
    choices = [
        Choice("your briefing", partial(open_briefing, campaign), "b"),
        Choice("edit", edit, "e"),
        Choice("copy", lambda: Copy(told(), "The recap"), "c"),
        Choice("play", nothing, "enter", closes=True),
    ]
    return Page("Recap", lambda _: [*prose(told())], choices)
