"""Planning a scene in a form, and starting one that is planned."""

import re
from functools import partial

from apocrypha_tui.core.decider import always_one
from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.text import counted, some
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.features.adversaries.rules.writing_up import AddFoe
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.menus.editing import OpenEdit
from apocrypha_tui.features.notebook.menus.new_card import Made, add_card
from apocrypha_tui.features.notebook.rules.cards import AddCard
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.story.rules.plan_contents import contents_of
from apocrypha_tui.features.story.rules.plans import Plan, read_plan, write_plan
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import ask_text, offer
from apocrypha_tui.markdown.front_matter import split
from apocrypha_tui.markdown.links import with_links_replaced
from apocrypha_tui.ui.dialogs import BackToTable, Choice, Form, Menu, Page, Step, Verdict
from apocrypha_tui.ui.fields import Answers, Field

_MOST_WITH_KEYS = 9
_BETWEEN = "; "
_FOE_ADD = re.compile(r'foe add "(?P<name>[^"]+)" (?P<figures>.+?)(?: count \d+)?$')


def start(gm: Gm, plan: CardRef) -> Step:
    """A plan that has no question is asked for one."""
    command = StartScene(plan=plan)
    if not read_plan(gm.campaign.notebook.body(plan.id)).question:
        return ask_text(gm, "The scene's question:", command)
    shown = gm.send(command)
    return BackToTable(shown if isinstance(shown, Page) else None)


def planned_scenes(gm: Gm) -> Menu | Form:
    cards = (hit.card for hit in gm.campaign.notebook.search("", "scene", None))
    ready = [CardRef.of(card) for card in cards if not gm.table.card_state(card).closed]
    if not ready:
        gm.notify("No scene is planned yet.")
        return new_plan(gm)
    if ready[_MOST_WITH_KEYS:]:
        choices = [Choice(plan.name, partial(start, gm, plan)) for plan in ready]
        return Menu("Start which scene?", choices, searchable=True)
    choices = [
        offer(gm, plan.name, StartScene(plan=plan), run=partial(start, gm, plan)) for plan in ready
    ]
    return Menu("Start which scene?", choices)


def _how_to_write_foes(gm: Gm) -> str:
    """By example: one of the bestiary, and the one that the game's `foe add` shows."""
    examples = [f"{foe.name} x2" for foe in gm.bus.services.bestiary.entries()[:1]]
    for rule in gm.bus.game.rulebook.rules.values():
        if issubclass(rule.command_type, AddFoe) and (new := _FOE_ADD.match(rule.example)):
            examples.append(f"{new['name']}: {new['figures']}")
    return f"From the table or the bestiary, or new. Say: {_BETWEEN.join(examples)}"


class _PlanFields:
    def __init__(self, gm: Gm, plan: Plan) -> None:
        self._gm, self._first = gm, plan
        self.question = Field("Question", plan.question, "What is the scene there to find out?")
        self.aloud = Field(
            "Read aloud", plan.aloud, "Words to open with. Optional.", multiline="\n" in plan.aloud
        )
        self.cards = Field(
            "Cards",
            _BETWEEN.join(plan.cards),
            "Who and what is in it, with commas between. The start of a name will do.",
        )
        self.clocks = Field(
            "Clocks", _BETWEEN.join(plan.clocks), 'Such as "Dawn 6; The Alarm 4 hidden".'
        )
        self.foes = Field("Adversaries", _BETWEEN.join(plan.foes), _how_to_write_foes(gm))
        self.encounter = Field(
            "Encounter",
            plan.encounter,
            "What you call its adversaries together. Optional.",
            when=lambda typed: typed[self.foes] or plan.encounter,
            seldom=True,
        )
        self.picture = Field(
            "Picture",
            plan.picture,
            "One to open with: its name in the campaign or its vault. Optional.",
            seldom=True,
        )
        self.all = [self.question, self.aloud, self.cards, self.clocks, self.foes, self.encounter]
        self.all.append(self.picture)

    def _picture_file(self, typed: str) -> str:
        """With its suffix, which Obsidian needs."""
        changed = typed not in ("", self._first.picture)
        found = self._gm.campaign.pictures.finder.named(typed) if changed else []
        return found[0].called if len(found) == 1 else typed

    def _names(self, typed: str) -> list[str]:
        """One that fits no card stays as it is, a link to a card still to be written."""
        notebook = self._gm.campaign.notebook
        if typed in self._first.cards:
            return [typed]
        if found := notebook.find(typed):
            return [typed if found[1:] else notebook.label(found[0].id)]
        if "," in typed:
            return [name for part in _parts(typed, ",") for name in self._names(part)]
        best = next((hit for hit in notebook.search(typed) if hit.names_a_card), None)
        return [notebook.label(best.card.id) if best else typed]

    def plan(self, answers: Answers) -> Plan:
        def lines(field: Field, first: tuple[str, ...]) -> tuple[str, ...]:
            """A line of the card may itself hold a semicolon."""
            return first if answers[field] == field.value.strip() else _parts(answers[field], ";")

        names = (name for part in _parts(answers[self.cards], ";") for name in self._names(part))
        return Plan(
            question=answers[self.question],
            aloud=answers[self.aloud],
            cards=tuple(dict.fromkeys(names)),
            clocks=lines(self.clocks, self._first.clocks),
            encounter=answers[self.encounter],
            foes=lines(self.foes, self._first.foes),
            picture=self._picture_file(answers[self.picture]),
        )

    def review(self, card: CardRef, answers: Answers) -> Verdict:
        """What starting it would bring to the table as that stands."""
        context = self._gm.bus.context(always_one)
        contents, before = contents_of(context, card, self.plan(answers)), context.foes
        if contents.faults:
            return Verdict(" · ".join(contents.faults), "mixed")
        for placing in contents.placings:
            context.engine.carry_out(context, placing)
        foes = [foe.name for foe in context.foes if foe not in before]
        parts = (
            some([each.name for each in contents.cards]) if contents.cards else "",
            counted(len(contents.new_clocks), "clock") if contents.new_clocks else "",
            f"against {some(foes)}" if foes else "",
            f"opens with {contents.picture.file}" if contents.picture else "",
        )
        warnings = [context.lines[mark.line] for mark in context.marked if mark.role == "warning"]
        tone: Tone = "mixed" if warnings else "good"
        return Verdict(" · ".join(filter(None, (*parts, *warnings))), tone)


def _parts(typed: str, between: str) -> tuple[str, ...]:
    names = with_links_replaced(typed, lambda link: link.target or link.words)
    return tuple(filter(None, map(str.strip, names.split(between))))


def new_plan(gm: Gm, made: Made | None = None, called: str = "") -> Form:
    name = Field("Name", called, "For you alone: the players see only the question.")
    fields = _PlanFields(gm, Plan())

    def build(answers: Answers) -> AddCard:
        text = write_plan(fields.plan(answers))
        return AddCard(name=answers.required(name, "the scene's name"), kind="scene", text=text)

    def review(answers: Answers) -> Verdict:
        gm.preview(command := build(answers))
        return fields.review(CardRef(id=CardId(""), name=command.name, kind="scene"), answers)

    def submit(answers: Answers) -> None:
        add_card(gm, build(answers), made)

    return Form("Plan a scene", [name, *fields.all], submit, review)


def change(gm: Gm, card: Card) -> Form:
    """All else in the card stays as it is."""
    edit = OpenEdit(gm, card.id)
    body = split(edit.text).body
    head = edit.text.removesuffix(body)
    fields = _PlanFields(gm, read_plan(body))

    def submit(answers: Answers) -> None:
        edit.save(head + write_plan(fields.plan(answers), into=body))

    return Form(card.name, fields.all, submit, partial(fields.review, CardRef.of(card)))
