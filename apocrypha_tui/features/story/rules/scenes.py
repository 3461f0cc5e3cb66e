"""Scenes, sessions and acts."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import Clause
from apocrypha_tui.core.receipt import Quoted
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.text import Line, counted
from apocrypha_tui.features.notebook.rules.card_states import reads_card
from apocrypha_tui.features.notebook.state import CardLike, CardRef, CardState
from apocrypha_tui.features.pictures.rules.gallery import published
from apocrypha_tui.features.pictures.rules.interface import Converting
from apocrypha_tui.features.story.rules.scene_contents import SceneContents, set_out
from apocrypha_tui.features.story.state import Story
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

book = Rulebook("Story")
_SCENE_QUESTION = "story.scene_question"


def _move_on(context: RuleContext, story: Story) -> None:
    context.table = replace(context.table, story=story)


def _end_call(context: RuleContext) -> None:
    """A call lasts no longer than its scene."""
    context.table = replace(context.table, call=None)


def _unpin_cards(context: RuleContext) -> None:
    context.table = replace(context.table, scene_cards=())


def _hint_at_pace(context: RuleContext) -> None:
    pace = context.rules.story
    context.say_to_gm(f"a session usually has {pace.fewest_scenes}-{pace.most_scenes} scenes")


def _is_ready(card: CardLike, state: CardState | None) -> bool:
    return card.kind == "scene" and not (state and state.closed)


class StartScene(Command):
    plan: Annotated[CardRef | None, reads_card(_is_ready), Clause("from", once=True)] = None
    contents: SceneContents | None = None
    """What the plan's card holds. The rule settles it."""


def _with_its_picture(
    context: RuleContext, command: StartScene, contents: SceneContents
) -> SceneContents:
    """A scene neither waits for its picture in the app, nor is refused for a damaged one."""
    if contents.picture is None:
        return contents
    try:
        return replace(contents, picture=published(context, contents.picture)[0])
    except Refusal as refusal:
        faults = (*contents.faults, f"the picture is left out. {refusal}")
        return replace(contents, picture=None, faults=faults)
    except Converting as converting:
        from apocrypha_tui.features.pictures.rules.commands import ShowPicture

        at_once = replace(command, contents=replace(contents, picture=None))
        converting.in_two = at_once, ShowPicture(source=contents.picture)
        raise


def _planned(context: RuleContext, command: StartScene, plan: CardRef) -> SceneContents:
    # Plans are read with the Markdown library, which is slow to load.
    from apocrypha_tui.features.story.rules.plan_contents import contents_of

    contents = _with_its_picture(context, command, command.contents or contents_of(context, plan))
    context.command = replace(command, contents=contents)
    context.text = context.text or contents.question
    if not context.text:
        raise Refusal(
            f"{plan.name} has no question that players may read: write one under the heading "
            "Question, or give it after ' -- '."
        )
    return contents


@book.rule(
    StartScene,
    "scene start [from CARD] -- QUESTION",
    "scene start -- Who rang the bell?",
    assistant=FREE,
    traits=Trait.ENDS_SCENE,
)
def start_scene(context: RuleContext, command: StartScene) -> None:
    """Open a scene with its dramatic question. One that is planned in a card takes its question
    from there, and brings its picture, cards, clocks and adversaries to the table."""
    story, plan = context.table.story, command.plan
    contents = _planned(context, command, plan) if plan else None
    question = context.needs_text("the scene's question")
    context.say(f"Scene {story.scene + 1} begins")
    _end_call(context)
    if story.scene_question:
        context.say(("left unanswered: ", Quoted(story.scene_question, _SCENE_QUESTION, 60)))
        _unpin_cards(context)
    if plan and contents:
        set_out(context, plan, contents)
    if story.scene >= context.rules.story.most_scenes:
        _hint_at_pace(context)
    _move_on(
        context,
        replace(
            story, scene=story.scene + 1, scenes_ever=story.scenes_ever + 1, scene_question=question
        ),
    )


class EndScene(Command):
    pass


@book.rule(
    EndScene,
    "scene end -- ANSWER",
    "scene end -- Yes, but soaked and seen.",
    assistant=FREE,
    traits=Trait.ENDS_SCENE,
)
def end_scene(context: RuleContext, command: EndScene) -> None:
    """Close the scene with the answer to its question."""
    if not context.table.story.scene_question:
        raise Refusal("No scene is open: begin one with scene start -- QUESTION.")
    context.say(("Scene ends: ", Quoted(context.table.story.scene_question, _SCENE_QUESTION, 120)))
    _move_on(context, replace(context.table.story, scene_question=""))
    _end_call(context)
    _unpin_cards(context)


class StartAct(Command):
    pass


@book.rule(
    StartAct,
    "act start -- QUESTION",
    "act end -- We got across.\nact start -- Who sent us?",
    assistant=FREE,
)
def start_act(context: RuleContext, command: StartAct) -> None:
    """Open an act with its larger question."""
    story = context.table.story
    question = context.needs_text("the act's question")
    if story.act_question:
        raise Refusal(f"Act {story.act} is still open: close it with act end -- RETROSPECTIVE.")
    context.say(f"Act {story.act + 1} begins")
    # A table often finds its first larger question only once it is under way.
    since = context.table.session if story.act else 1
    _move_on(context, replace(story, act=story.act + 1, act_question=question, act_session=since))


class EndAct(Command):
    pass


@book.rule(
    EndAct,
    "act end -- RETROSPECTIVE",
    "act end -- We got across, and nobody is the same.",
    assistant=FREE,
)
def end_act(context: RuleContext, command: EndAct) -> None:
    """Close the act: what happened, what changed, and what earned growth."""
    story = context.table.story
    if not story.act_question:
        raise Refusal("No act is open: begin one with act start -- QUESTION.")
    context.say((f"Act {story.act} ends: ", Quoted(story.act_question, "story.act_question", 120)))
    _move_on(context, replace(context.table.story, act_question=""))


class StartSession(Command):
    pass


@book.rule(
    StartSession,
    "session start",
    "session start",
    assistant=FREE,
    traits=Trait.OUTSIDE_STORY | Trait.HOUSEKEEPING | Trait.STARTS_SESSION | Trait.AUTOMATIC,
)
def start_session(context: RuleContext, command: StartSession) -> None:
    """Begin the next session, in a file of its own. Undo stops here."""
    table = context.table
    context.table = replace(
        table,
        session=table.session + 1,
        open_since=None,
        amendable=(),
        last_roll=table.last_roll and replace(table.last_roll, final=True),
        call=None,
        requests=tuple(request for request in table.requests if request.sheet),
        paused=False,
        card_edits=(),
        on_screens="",
    )
    _move_on(context, replace(context.table.story, scene=0, ended=False))
    context.say(f"Session {context.table.session} begins")
    for request in table.requests:
        if not request.sheet:
            context.say(f"{request.name}'s request to {request.asks} lapses unanswered")


class EndSession(Command):
    pass


@book.rule(EndSession, "session end", "session end", assistant=FREE, traits=Trait.ENDS_SCENE)
def end_session(context: RuleContext, command: EndSession) -> None:
    """End the evening. The next launch offers to start a new session."""
    story, pace = context.table.story, context.rules.story
    if story.ended:
        raise Refusal(
            f'Session {context.table.session} has ended already: next is "session start".'
        )
    context.say(f"Session {context.table.session} ends, after {counted(story.scene, 'scene')}")
    if not pace.fewest_scenes <= story.scene <= pace.most_scenes:
        _hint_at_pace(context)
    _move_on(context, replace(context.table.story, ended=True))
    _end_call(context)


def session_to_recap(table: Table) -> int:
    """The session that has ended, or else the one before this."""
    return table.session if table.story.ended else max(table.session - 1, 1)


class EditRecap(Command):
    quotes: tuple[Line, ...] = ()
    """The cards, allies and clocks in sight that it names in quotes. The rule settles them."""


def _names_in_sight(table: Table) -> set[str]:
    cards = (table.as_published(card) for card in table.cards if card.revealed)
    clocks = (clock for clock in table.clocks if not clock.hidden)
    return {*(c.name for c in cards), *(a.name for a in table.allies), *(c.name for c in clocks)}


@book.rule(
    EditRecap,
    "recap -- TEXT",
    "recap -- We lost the boat but kept the cargo.",
    aside=True,
    assistant=FREE,
    traits=Trait.HOUSEKEEPING,
)
def edit_recap(context: RuleContext, command: EditRecap) -> None:
    """Replace the recap of the last session with the table's own telling."""
    from apocrypha_tui.features.notebook.rules.hidden_again import recap_without

    session = session_to_recap(context.table)
    text, in_sight = context.needs_text("the new recap"), _names_in_sight(context.table)
    quotes = {*command.quotes, *(name for name in in_sight if f"“{name}”" in text)}
    context.command = replace(command, quotes=tuple(sorted(quotes)))
    # When it is played again, the entry that showed one of those may have been retracted.
    text = recap_without(text, quotes - in_sight, quotes - in_sight)
    _move_on(context, replace(context.table.story, recap=text, recap_of=session))
    context.say(f"The recap of session {session} is edited")
    context.text = ""
