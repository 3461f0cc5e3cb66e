"""Finding the cards, clocks and adversaries that a plan names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import NAME_LIMIT, TEXT_LIMIT, one_line, shorten, some
from apocrypha_tui.features.notebook.rules.cards import PIN_LIMIT
from apocrypha_tui.features.notebook.rules.players_words import PlayersWords
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.pictures.rules.interface import PictureAccess
from apocrypha_tui.features.pictures.state import PictureSource
from apocrypha_tui.features.story.rules.plan_foes import PlannedFoes
from apocrypha_tui.features.story.rules.plans import (
    Plan,
    picture_is_withheld,
    public_aloud,
    read_plan,
    why_no_question,
)
from apocrypha_tui.features.story.rules.scene_contents import SceneContents
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.clocks import AddClock
from apocrypha_tui.markdown.blocks import plain

_CLOCK = re.compile(
    r"""(?:clock\s+add\s+)?(?P<name>.+?)(?:[\s:,(\[–—]|\s-\s)+
    (?:0\s*(?:/|of)\s*)?(?P<segments>[0-9]{1,2})(?:[\s-]*(?:segments?|ticks?|boxes|steps?))?
    (?:[\s,;()\[\]–—-]+(?:(?P<hidden>hidden|secret)|visible|public|open))?[\s.)\]]*
    (?:\s(?:--|–|—)\s.*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_MOST_LINES = 200


def _clock(line: str) -> AddClock:
    found = _CLOCK.fullmatch(plain(line)[: 2 * NAME_LIMIT])
    try:
        if found:
            name, hidden = found["name"].strip('"“”„'), bool(found["hidden"])
            return AddClock(name=name, segments=int(found["segments"]), hidden=hidden)
    except ValidationError:
        pass
    raise Refusal('Write a clock as "Dawn 6" or "Dawn 6 hidden", with 1 to 99 segments.')


def _cards(
    context: RuleContext, plan: CardRef, names: Sequence[str], faults: list[str]
) -> tuple[CardRef, ...]:
    notebook, cards = context.services.notebook, {}
    for name in names[:_MOST_LINES]:
        found = notebook.find(name)
        if not found:
            faults.append(f'there is no card called "{shorten(name)}"')
        elif found[1:]:
            twins = some([notebook.label(card.id) for card in found], "or")
            faults.append(f'"{shorten(name)}" could be {twins}, and is left out')
        elif found[0].id != plan.id:
            cards[found[0].id] = CardRef.of(found[0])
    if len(cards) >= PIN_LIMIT:
        faults.append(f"a scene holds at most {PIN_LIMIT} cards, so the rest are left out")
    return tuple(cards.values())[: PIN_LIMIT - 1]


def _picture(
    context: RuleContext, card: CardRef, file: str, body: str, faults: list[str]
) -> PictureSource | None:
    """It is only looked for. The scene's rule publishes it."""
    if not file:
        return None
    if picture_is_withheld(body):
        faults.append(f"the picture {shorten(file)} is left out: it is marked for the GM")
        return None
    source = PictureSource(file=file, card=card.id)
    try:
        context.services.pictures.publish(source, PictureAccess("never", anywhere=False))
    except Refusal as refusal:
        faults.append(f"the picture is left out. {refusal}")
        return None
    return source


class Aloud(NamedTuple):
    """A plan's words to read aloud, without what is withheld."""

    markdown: str
    """For `say`, which follows its links."""
    words: str
    """As the players would read them."""
    warnings: tuple[str, ...]


def aloud_of(context: RuleContext, card: CardRef) -> Aloud:
    markdown, left_out = public_aloud(context.services.notebook.body(card.id))
    markdown, for_players = shorten(markdown, TEXT_LIMIT), PlayersWords(context, card.id)
    words = for_players.in_lines(markdown)
    withheld = (shorten(one_line(each), 200) for each in (*left_out, *for_players.left_out))
    return Aloud(markdown, words, tuple(dict.fromkeys((*withheld, *for_players.warnings))))


def contents_of(context: RuleContext, card: CardRef, plan: Plan | None = None) -> SceneContents:
    """A line that makes no sense is reported and left out, so that the scene can still begin.

    Give `plan` to try one out that is not in its card yet.
    """
    body = "" if plan else context.services.notebook.body(card.id)
    plan = plan or read_plan(body)
    if len(plan.clocks) + len(plan.foes) > _MOST_LINES:
        raise Refusal(f"A plan holds at most {_MOST_LINES} clocks and adversaries: split it up.")
    faults: list[str] = []
    if not plan.question and (reason := why_no_question(body)):
        faults.append(f"the question is withheld: it is {reason}")
    clocks: list[AddClock] = []
    foes = PlannedFoes(context)

    def add_clock(line: str) -> None:
        clocks.append(_clock(line))

    for lines, take in ((plan.clocks, add_clock), (plan.foes, foes.take)):
        for line in lines:
            try:
                take(line)
            except Refusal as refusal:
                faults.append(f'"{shorten(line)}" is left out. {refusal}')
    if plan.encounter and not plan.foes and not foes.take_encounter(plan.encounter):
        faults.append(f"the encounter {shorten(plan.encounter)} has no adversaries")
    for_players = PlayersWords(context, card.id)
    question, cards = for_players.of(plan.question), _cards(context, card, plan.cards, faults)
    aloud = "\n\n".join(map(plain, plan.aloud.split("\n\n")))
    picture = _picture(context, card, plan.picture, body, faults)
    return SceneContents(
        picture=picture,
        question=question,
        aloud=shorten(aloud, TEXT_LIMIT),
        cards=cards,
        new_clocks=tuple(clocks),
        encounter=shorten(plan.encounter or card.name, NAME_LIMIT),
        placings=tuple(foes.placings),
        reserves=tuple(foes.reserves),
        faults=(*faults, *for_players.warnings),
    )
