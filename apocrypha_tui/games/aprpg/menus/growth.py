"""The level-up's choices, and the questions that end a session."""

from functools import partial
from typing import Literal

from apocrypha_tui.features.table.menus.checklist import Checklist
from apocrypha_tui.features.table.menus.offers import ask_for, menu, offer
from apocrypha_tui.features.table.menus.pins import Pin
from apocrypha_tui.games.aprpg.menus.characters import aspect_form, aspects
from apocrypha_tui.games.aprpg.rules.characters import NewAspect
from apocrypha_tui.games.aprpg.rules.growth import EndSession, LevelUp
from apocrypha_tui.games.aprpg.rules.state import Adventurer
from apocrypha_tui.games.aprpg.selection import AprpgActor
from apocrypha_tui.ui.dialogs import Choice, Menu, Step


def _skills(actor: AprpgActor, who: Adventurer) -> list[Choice]:
    return [
        offer(
            actor,
            f"Raise {skill.name}",
            LevelUp(who=who.id, gain="skill", part=skill.id),
            price=f"{who.value_of(skill):+d}",
        )
        for skill in actor.table.skills
    ]


def _new_trait(actor: AprpgActor, who: Adventurer) -> Choice:
    """A player only names it. The GM can also say what it means."""

    def gain(name: str, meaning: str = "") -> LevelUp:
        trait = NewAspect(kind="trait", name=name)
        return LevelUp(who=who.id, gain="trait", trait=trait, text=meaning)

    def ask() -> Step:
        if actor.is_gm:
            return aspect_form(actor, "trait", gain)
        return ask_for(actor, "The new Trait:", gain)

    return offer(actor, "A new Trait", gain("…"), "t", preview="", run=ask)


def _improvements(actor: AprpgActor, who: Adventurer) -> list[Choice]:
    """Only the GM is asked what the Trait means now."""
    return [
        offer(
            actor,
            f"Improve {trait.title}",
            LevelUp(who=who.id, gain="improve", part=trait.id),
            ask="And now? (optional)" if actor.is_gm else "",
        )
        for trait in who.traits
    ]


def _treatments(
    actor: AprpgActor, who: Adventurer, *order: Literal["lessen", "remove"]
) -> list[Choice]:
    return [
        offer(actor, f"{gain.title()} {held.name}", LevelUp(who=who.id, gain=gain, part=held.id))
        for held in who.conditions
        for gain in order
    ]


def _recoveries(actor: AprpgActor, who: Adventurer) -> list[Choice]:
    gives, harm, stress = actor.rules.advance, actor.rules.harm.name, actor.rules.stress.name
    return [
        offer(actor, f"Heal {gives.heal} {harm}", LevelUp(who=who.id, gain="heal"), "h"),
        offer(actor, f"Remove {gives.calm} {stress}", LevelUp(who=who.id, gain="calm"), "r"),
        offer(actor, "Stabilize", LevelUp(who=who.id, gain="stabilize"), "z"),
    ]


def _submenu(label: str, key: str, choices: list[Choice], if_empty: str = "") -> Choice:
    return Choice(label, partial(Menu, label, choices), key, why_not="" if choices else if_empty)


def level_up(actor: AprpgActor, who: Adventurer) -> Menu:
    """A player has one list, and the GM has the same choices in groups."""
    rules = actor.rules
    if actor.is_gm and not who.level_up_pending(rules):
        caption = f"{who.xp} of {rules.experience.level_at} {rules.experience.name} to a level-up"
        return aspects(actor, who.id, caption)
    skills, new_trait = _skills(actor, who), _new_trait(actor, who)
    improvements = _improvements(actor, who)
    if actor.is_gm:
        treatments = _treatments(actor, who, "remove", "lessen")
        no_condition = f"{who.name} has no Condition."
        choices = [
            _submenu(f"+{rules.advance.skill} to a skill", "s", skills),
            new_trait,
            _submenu("Improve a Trait", "i", improvements, f"{who.name} has no Trait."),
            _submenu("Lessen or remove a Condition", "c", treatments, no_condition),
        ]
    else:
        choices = [*skills, new_trait, *improvements, *_treatments(actor, who, "lessen", "remove")]
    pin = Pin(
        actor,
        f"{who.name}'s level",
        lambda: actor.character(who.id).level,
        lambda: level_up(actor, actor.character(who.id)),
    )
    choices += _recoveries(actor, who)
    return menu(actor, f"{who.name} levels up", pin.choices(choices), "choose one")


def end_session(gm: AprpgActor, label: str, key: str) -> Choice:
    return offer(gm, label, EndSession(), key, run=partial(_questions, gm))


def _questions(gm: AprpgActor) -> Menu:
    experience = gm.rules.experience

    def choices() -> list[Choice]:
        questions = [
            Choice(f"{'■' if n in yeses.ticked else '□'} {question}", partial(yeses.toggle, n))
            for n, question in enumerate(experience.questions, 1)
        ]
        command = EndSession(yeses=tuple(sorted(yeses.ticked)))
        award = f"+{experience.for_yeses[len(yeses.ticked)]} {experience.name} each"
        end = partial(gm.send, command)
        return [
            *questions,
            Choice("End the session", end, "e", award, command=command, closes=True),
        ]

    yeses: Checklist[int] = Checklist("Tick each question answered with yes", choices)
    return yeses.menu()
