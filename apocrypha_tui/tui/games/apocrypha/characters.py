"""Making a character by the game's questions, and changing their keywords."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.games.apocrypha.state import Hero, Keyword
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.flows.offers import REASON, filled, labelled, open_form, required, tell
from apocrypha_tui.tui.games.apocrypha.keywords import (
    SCOPE,
    modifier_in,
    rated,
    scope_fields,
    scope_words,
)
from apocrypha_tui.tui.games.apocrypha.panes import selected
from apocrypha_tui.tui.table.gm import GmTable

_QUESTIONS = (
    ("Ability", "What are they good at? A phrase, such as Smuggler of the Salt Marsh."),
    ("Survived", "What have they come through? A phrase, such as Outlived the Flood."),
    ("Drive", "What keeps them going? A phrase, such as My Sister's Keeper."),
)
_MOST_KEYWORDS = 30


def new_character(table: GmTable) -> None:
    rules = table.bus.rules.keywords

    def has_place(values: Values, place: int) -> bool:
        level = int(values["level"][:3]) if values["level"].isdecimal() else 1
        places = len(rules.starting) if level == 1 else level * rules.per_level
        return place < places and (place < len(rules.starting) or bool(values[f"k{place - 1}"]))

    def build(values: Values) -> Command:
        words: list[str | Word] = ["pc add", required(values, "name", "the name")]
        words += ["level", quoted(values["level"] or "1"), *labelled(values, "", "concept")]
        typed = {i: values[f"k{i}"] for i in range(_MOST_KEYWORDS) if values[f"k{i}"]}
        if len(typed) < (len(rules.starting) if values["level"] in ("", "1") else 1):
            empty = next(
                field for field in fields if field.name[0] == "k" and not values[field.name]
            )
            raise Refusal(f"Fill in a keyword under {empty.label}.")
        spare = [*rules.starting]
        for keyword in typed.values():
            with suppress(ValueError):
                spare.remove(modifier_in(keyword))
        for place, keyword in typed.items():
            usual = spare.pop(0) if spare and modifier_in(keyword) is None else rules.min
            words += [rated(keyword, usual), *scope_words(values, place)]
        return command(*words)

    fields = [
        Field("name", "Name", question="What are they called?"),
        Field("concept", "Concept", question="Who are they, in a sentence? Optional."),
        Field("level", "Level", "1", "Above 1 for someone who joins a seasoned party."),
    ]
    best = (
        f"The first gets {rules.starting[0]:+d}. To give that to another, type it after the phrase."
    )
    for place in range(_MOST_KEYWORDS):
        label, question = f"Keyword {place + 1}", "A phrase and its modifier, such as Duellist +2."
        if place < len(_QUESTIONS):
            label, question = _QUESTIONS[place][0], f"{_QUESTIONS[place][1]}\n{best}"
        fields.append(Field(f"k{place}", label, "", question, when=partial(has_place, place=place)))
        fields += scope_fields(place, filled(f"k{place}"))
    open_form(table, "A new character", fields, build)


def sheet_items(table: GmTable, who: Hero) -> list[Item]:
    def choosing(title: str, act: Callable[[GmTable, Hero, Keyword], None]) -> Callable[[], None]:
        def choose() -> None:
            items = [Item(k.name, partial(act, table, who, k)) for k in who.keywords]
            menu = table.desk.open(Menu(title, items))
            if table.sight.who == who and (keyword := selected(table.sight)):
                menu.at = who.keywords.index(keyword)

        return choose

    full = len(who.keywords) >= who.places(table.bus.rules)
    why_not = "Every place is taken: a level-up or a retirement frees one." * full
    return [
        Item("Edit a keyword: scope, modifier, stress", choosing("Edit", _edit), key="w"),
        Item("Fill a free place", partial(_fill, table, who), key="f", why_not=why_not),
        Item("Retire a keyword", choosing("Retire", _retire), key="r"),
        Item("Correct the level", partial(_correct_level, table, who), key="="),
    ]


def _edit(table: GmTable, who: Hero, keyword: Keyword) -> None:
    def build(values: Values) -> Command:
        names = ("name", "modifier", "light", "deep", *SCOPE)
        pairs = [word for name in names for word in (name, quoted(values[name]))]
        pairs += labelled(values, "", "source")
        target = quoted(who.name), quoted(keyword.name)
        return command("keyword edit", *target, *pairs, text=values["reason"])

    source = keyword.deep[-1] if keyword.deep else ""
    fields = [
        Field("name", "Keyword", keyword.name),
        *scope_fields("", of=keyword),
        Field("modifier", "Modifier", f"{keyword.modifier:+d}"),
        Field("light", "Light stress", str(keyword.light), "How many levels?"),
        Field("deep", "Deep stress", str(len(keyword.deep)), "How many levels?"),
        Field("source", "  its source", source, when=lambda values: values["deep"] != "0"),
        REASON,
    ]
    open_form(table, f"{who.name}: {keyword.name}", fields, build)


def _fill(table: GmTable, who: Hero) -> None:
    def build(values: Values) -> Command:
        name = required(values, "name", "the keyword")
        return command("keyword add", quoted(who.name), name, *scope_words(values, ""))

    fields = [Field("name", "Keyword", question="A phrase."), *scope_fields("")]
    open_form(table, f"A new keyword for {who.name}", fields, build)


def _retire(table: GmTable, who: Hero, keyword: Keyword) -> None:
    words = ("keyword retire", quoted(who.name), quoted(keyword.name))
    tell(table, "How does it leave their story?", words)


def _correct_level(table: GmTable, who: Hero) -> None:
    def build(values: Values) -> Command:
        return command("pc level", quoted(who.name), quoted(values["to"]), text=values["reason"])

    fields = [Field("to", "Level", str(who.level), "This gives no keywords."), REASON]
    open_form(table, f"Correct {who.name}'s level", fields, build)
