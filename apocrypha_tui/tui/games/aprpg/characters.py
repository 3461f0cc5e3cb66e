"""Making a character, their Aspects, and corrections."""

from functools import partial

from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.games.aprpg.state import SKILLS, Adventurer, Aspect
from apocrypha_tui.tui.dialogs.ask import Ask
from apocrypha_tui.tui.dialogs.form import NO_YES, Field, Values
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.flows.offers import REASON, Words, labelled, offer, open_form, required
from apocrypha_tui.tui.table.gm import GmTable

_QUESTIONS = {"trait": "What is good about them?", "flaw": "What gets them into trouble?"}
_ABOUT = "A line on what it means. Optional."


def new_character(table: GmTable) -> None:
    rules, skills = table.bus.rules, table.table.skills
    array = [f"{value:+d}" for value in rules.skills.starting]
    kinds = ["trait"] * rules.aspects.traits + ["flaw"] * rules.aspects.flaws

    def left(values: Values, place: int) -> list[str]:
        spare = [*array]
        for skill in skills[:place]:
            spare.remove(values[skill.key])
        return [*dict.fromkeys(spare)]

    def build(values: Values) -> Command:
        words: list[str | Word] = ["pc add", required(values, "name", "the name")]
        words += (word for skill in skills for word in (quoted(skill.name), values[skill.key]))
        for place, kind in enumerate(kinds):
            words += [kind, required(values, f"aspect{place}", f"every {kind.title()}")]
            words += labelled(values, place, "about")
        return command(*words, *labelled(values, "", "concept"))

    fields = [
        Field("name", "Name", question="What are they called?"),
        Field("concept", "Concept", question="Who are they, in a sentence? Optional."),
    ]
    for place, skill in enumerate(skills):
        question = f"{SKILLS[skill.key].capitalize()}. Each of {', '.join(array)} is used once."
        narrow = partial(left, place=place)
        fields.append(Field(skill.key, skill.name, array[place], question, array, narrow=narrow))
    for place, kind in enumerate(kinds):
        fields.append(Field(f"aspect{place}", kind.title(), question=_QUESTIONS[kind]))
        fields.append(Field(f"about{place}", "  meaning", question=_ABOUT))
    open_form(table, "A new character", fields, build)


def sheet_items(table: GmTable, who: Adventurer) -> list[Item]:
    return [
        Item("Aspects: gain, improve, edit, lose", partial(aspects, table, who), key="a"),
        Item("Correct any number", partial(_correct, table, who), key="="),
        Item("The campaign's fifth skill", partial(fifth_skill, table), key="5"),
    ]


def aspect_form(table: GmTable, kind: str, words: Words) -> None:
    def build(values: Values) -> Command:
        return command(*words, required(values, "name", "its name"), text=values["about"])

    fields = [
        Field("name", kind.title(), question=_QUESTIONS[kind]),
        Field("about", "Meaning", question=_ABOUT),
    ]
    open_form(table, f"A new {kind.title()}", fields, build)


def aspects(table: GmTable, who: Adventurer, caption: str = "") -> None:
    items = [
        Item(
            f"Gain a {kind.title()}",
            partial(aspect_form, table, kind, ("aspect add", quoted(who.name), kind)),
            key=kind[0],
        )
        for kind in _QUESTIONS
    ]
    items += (
        Item(a.title, partial(_change, table, who, a), a.kind, about=a.description)
        for a in who.aspects
    )
    table.desk.open(Menu(f"{who.name}'s Aspects", items, caption))


def _change(table: GmTable, who: Adventurer, aspect: Aspect) -> None:
    words = (quoted(who.name), quoted(aspect.name))

    def build(values: Values) -> Command:
        name = required(values, "name", "its name")
        return command("aspect edit", *words, "name", name, "about", quoted(values["about"]))

    fields = [Field("name", "Name", aspect.name), Field("about", "Meaning", aspect.description)]
    items = [
        Item("Edit it", partial(open_form, table, f"Edit {aspect.name}", fields, build), key="e"),
        offer(table, "Lose it", ("aspect remove", *words), "x"),
    ]
    if aspect.kind == "trait":
        ask = "What does it mean now? (optional)"
        items.insert(0, offer(table, "Improve it", ("aspect improve", *words), "i", ask=ask))
    table.desk.open(Menu(aspect.title, items))


def _correct(table: GmTable, who: Adventurer) -> None:
    tracks = {
        "harm": ("Harm", who.harm),
        "stress": ("Stress", who.stress),
        "luck": ("Luck left", who.luck),
        "xp": ("Experience", who.xp),
        "level": ("Level", who.level),
        "bonus": ("Next roll +", who.next_roll),
        "advantage": ("Next attack +", who.next_attack),
    }
    skills = table.table.skills

    def build(values: Values) -> Command:
        pairs = [w for key in (*tracks, "unstable") for w in (key, quoted(values[key]))]
        pairs += (w for s in skills for w in (quoted(s.name), quoted(values[s.key])))
        return command("correct", quoted(who.name), *pairs, text=values["reason"])

    fields = [Field(key, label, str(value)) for key, (label, value) in tracks.items()]
    fields.append(Field("unstable", "Unstable", NO_YES[who.unstable], options=NO_YES))
    fields += (Field(s.key, s.name, f"{who.skills.of(s):+d}") for s in skills)
    open_form(table, f"Correct {who.name}", [*fields, REASON], build)


def fifth_skill(table: GmTable) -> None:
    rename = Ask("The knack's name:", lambda name: table.order("strange rename", quoted(name)))
    items = [
        offer(table, "Keep it as Strange", ["strange keep"], "s"),
        Item("Rename it as a knack", partial(table.desk.open, rename), key="r"),
        offer(table, "Drop it", ["strange drop"], "d"),
    ]
    table.desk.open(Menu("The fifth skill", items, table.table.strange or "dropped"))
