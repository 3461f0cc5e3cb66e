"""Narrating, choosing who speaks, and sending a plan's words to the players' screens."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.decider import always_one
from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import NAME_LIMIT, shorten
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.features.story.rules.speech import Say, Someone, known_speakers, someone_called
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.features.table.rules.public import public_log
from apocrypha_tui.ui.dialogs import (
    Block,
    Choice,
    Heading,
    Menu,
    Page,
    Paragraph,
    Question,
    Step,
    nothing,
)
from apocrypha_tui.ui.phrases import phrase

_ENTRIES_FOR_SPEAKERS = 200


def say(actor: Actor, speaker: Someone | None = None) -> Question:
    """With no speaker the GM narrates, and a player speaks as their character."""

    def answer(text: str) -> Step:
        return actor.send(Say(speaker=speaker, text=require_short(text))) if text else None

    name = speaker.name if speaker else "" if actor.is_gm else actor.who.name
    prompt = f"{shorten(name, 30)} says:" if name else "Narrate:"
    return actor.keeping_question(Question(prompt, answer, kind="text"))


def say_as(gm: Gm) -> Menu:
    """Only those whom the players know are listed. Any other name has to be typed."""
    speakers = {each.name: each for each in known_speakers(gm.table)}
    latest = {name: speakers.get(name) or Someone(name=name) for name in _latest_speakers(gm)}
    choices = [
        Choice(name, partial(say, gm, each), price="a player's" if each.character else "")
        for name, each in (latest | speakers).items()
    ]
    caption = "or type any name"
    return Menu("Who speaks?", choices, caption, searchable=True, typed=partial(_by_name, gm))


def _latest_speakers(gm: Gm) -> Iterator[str]:
    for entry in islice(public_log(gm.bus.journal, newest_first=True), _ENTRIES_FOR_SPEAKERS):
        if entry.speaker and entry.speaker.voice == "other":
            yield entry.speaker.name


def _by_name(gm: Gm, typed: str) -> Choice:
    try:
        speaker = someone_called(gm.bus.context(always_one), typed[:NAME_LIMIT], in_full=True)
    except ValueError:
        return Choice(typed, nothing, why_not="That cannot be a name.")
    label = f"as “{speaker.name}”" if speaker else "as the narrator"
    return offer(gm, label, Say(speaker=speaker), run=partial(say, gm, speaker))


def read_aloud(gm: Gm) -> Page:
    """The words of the open scene's plan."""
    plan = next((card for card in gm.table.scene_cards if card.kind == "scene"), None)
    if plan is None:
        raise Refusal("This scene was not started from a plan.")
    if not (page := _plan_page(gm, plan, ())):
        raise Refusal(f"{plan.name} has no words under Read aloud.")
    return page


def page_at_scene_start(gm: Gm, command: Command | None) -> Page | None:
    """Nothing, unless the plan has words to read or lines that were left out."""
    if not (isinstance(command, StartScene) and command.plan and command.contents):
        return None
    return _plan_page(gm, command.plan, command.contents.faults)


def _plan_page(gm: Gm, plan: CardRef, faults: tuple[str, ...]) -> Page | None:
    # Plans are read with the Markdown library, which is slow to load.
    from apocrypha_tui.features.story.rules.plan_contents import aloud_of

    content: list[Block] = []
    choices = [Choice("play", nothing, "enter", closes=True)]
    aloud = aloud_of(gm.bus.context(always_one), plan)
    if aloud.words:
        content += [Heading("Read aloud")]
        content += (Paragraph(phrase(line)) for line in aloud.words.split("\n"))
        send = partial(gm.send, Say(text=aloud.markdown, source=plan.id))
        choices.append(Choice("send to the players' screens", send, "s", closes=True))
    if aloud.warnings:
        content += [Heading("Kept from the players"), *_points(aloud.warnings)]
    if faults:
        content += [Heading("Not as planned", "undo, edit the card and start again, or play on")]
        content += _points(faults)
    return Page(plan.name, lambda _: content, choices) if content else None


def _points(lines: tuple[str, ...]) -> list[Block]:
    return [Paragraph(phrase(each, "mixed"), term=phrase("-")) for each in lines]
