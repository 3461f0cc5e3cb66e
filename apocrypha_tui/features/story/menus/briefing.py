"""The briefing as plain text, and as a page of the GM's app."""

from collections.abc import Iterator

from apocrypha_tui.features.history.views.sessions import Sessions
from apocrypha_tui.features.story.views.briefing import Briefing, briefing
from apocrypha_tui.features.table.views.campaign import GmCampaign
from apocrypha_tui.ui.dialogs import Block, Choice, Copy, Heading, Page, Paragraph, nothing
from apocrypha_tui.ui.phrases import Span, joined, phrase

_NOTHING = "Nothing has been played or prepared yet."


def _last_time(told: Briefing) -> str:
    return f"Last time, in session {told.last_session}"


def _paragraphs(told: Briefing) -> Iterator[str]:
    if told.last_time:
        yield "\n".join([f"{_last_time(told)}:", *told.last_time])
    for section in told.sections:
        points = [f"- {p.name}: {p.detail}" if p.detail else f"- {p.name}" for p in section.points]
        more = [f"- {section.more}"] if section.more else []
        yield "\n".join([f"{section.title}:", *points, *more])


def as_text(folder: Sessions, told: Briefing) -> str:
    heading = f"Briefing for {folder.name}, for the GM's eyes only"
    return "\n\n".join([heading, *([*_paragraphs(told)] or [_NOTHING])])


def _blocks(told: Briefing) -> Iterator[Block]:
    if told.last_time:
        yield Heading(_last_time(told))
        yield from (Paragraph(phrase(paragraph)) for paragraph in told.last_time)
    for section in told.sections:
        yield Heading(section.title)
        for point in section.points:
            words = joined((phrase(point.name, bold=True), phrase(point.detail)), Span(": "))
            yield Paragraph(words, term=phrase("-"))
        if section.more:
            yield Paragraph(phrase(section.more), term=phrase("-"))


def briefing_page(campaign: GmCampaign) -> Page:
    bus, folder = campaign.bus, campaign.folder
    told = briefing(folder, bus.journal, campaign.notebook, bus.services.now())
    content = [*_blocks(told)] or [Paragraph(phrase(_NOTHING, "dim"))]
    choices = [
        Choice("copy", lambda: Copy(as_text(folder, told), "The briefing"), "c"),
        Choice("go on", nothing, "enter", closes=True),
    ]
    return Page("Briefing, for your eyes only", lambda _: content, choices)
