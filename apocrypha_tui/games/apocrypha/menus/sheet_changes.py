"""The ways to change a sheet: its keywords, its level and a player's Hope."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.core.grammar.args import Adjustment
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.features.table.menus.offers import ask_text, command_form, form_for
from apocrypha_tui.features.tracks.menus.corrections import track_form
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.menus.keyword_fields import ScopeFields
from apocrypha_tui.games.apocrypha.roll_views import selected_keyword
from apocrypha_tui.games.apocrypha.rules.hope_and_fear import CorrectHope
from apocrypha_tui.games.apocrypha.rules.progression import (
    AddKeyword,
    NewKeyword,
    RetireKeyword,
    without_modifier,
)
from apocrypha_tui.games.apocrypha.rules.sheet_changes import CorrectLevel, EditKeyword
from apocrypha_tui.games.apocrypha.rules.state import Hero, Keyword
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question, Step
from apocrypha_tui.ui.fields import Answers, Field, reason_field


def sheet_choices(gm: ApocryphaActor, who: Hero) -> list[Choice]:
    full = ""
    if len(who.keywords) >= who.places(gm.rules):
        full = "Every place is taken: a level-up or a retirement frees one."
    edit = partial(_choose_keyword, gm, who.id, "Edit", _edit)
    hope = [] if gm.is_gm else [Choice("Correct your Hope", partial(_correct_hope, gm, who), "h")]
    return [
        Choice("Edit a keyword: scope, modifier, stress", edit, "w"),
        Choice("Fill a free place", partial(_fill, gm, who), "f", why_not=full),
        Choice("Retire a keyword", partial(_choose_keyword, gm, who.id, "Retire", _retire), "r"),
        Choice("Correct the level", partial(_correct_level, gm, who), "="),
        *hope,
    ]


def _choose_keyword(
    gm: ApocryphaActor,
    which: CharacterId,
    title: str,
    act: Callable[[ApocryphaActor, Hero, Keyword], Step],
) -> Menu:
    who, state = gm.character(which), gm.state
    keyword = selected_keyword(state, who) if state.who == who else None
    choices = [Choice(k.name, partial(act, gm, who, k)) for k in who.keywords]
    return Menu(title, choices, selected=who.keywords.index(keyword) if keyword else None)


def _edit(gm: ApocryphaActor, who: Hero, keyword: Keyword) -> Form:
    name, scope, reason = Field("Keyword", keyword.name), ScopeFields(of=keyword), reason_field()
    modifier = Field("Modifier", f"{keyword.modifier:+d}")
    light = Field("Light stress", str(keyword.light), "How many levels?")
    deep = Field("Deep stress", str(len(keyword.deep)), "How many levels?")
    last_source = keyword.deep[-1] if keyword.deep else ""
    source = Field("  its source", last_source, when=lambda answers: answers[deep] != "0")

    def build(answers: Answers) -> EditKeyword:
        def number(field: Field, what: str, low: int) -> int | None:
            return None if answers.changed(field) is None else answers.number(field, what, low, 99)

        answers.required(name, "the keyword's name")
        return EditKeyword(
            who=who.id,
            keyword=keyword.id,
            name=answers.changed(name),
            modifier=number(modifier, "the modifier", -99),
            light=number(light, "light stress", 0),
            deep=number(deep, "deep stress", 0),
            source=answers[source] or None,
            scope=scope.scope(answers),
            text=answers[reason],
        )

    fields = [name, *scope.fields, modifier, light, deep, source, reason]
    return command_form(gm, f"{who.name}: {keyword.name}", fields, build)


def _fill(gm: ApocryphaActor, who: Hero) -> Form:
    name, scope = Field("Keyword", question="A phrase."), ScopeFields()

    def build(answers: Answers) -> AddKeyword:
        called = without_modifier(gm.rules, answers.required(name, "the keyword"))
        return AddKeyword(who=who.id, keyword=NewKeyword(name=called, scope=scope.scope(answers)))

    return command_form(gm, f"A new keyword for {who.name}", [name, *scope.fields], build)


def _retire(gm: ApocryphaActor, who: Hero, keyword: Keyword) -> Question:
    retire = RetireKeyword(who=who.id, keyword=keyword.id)
    return ask_text(gm, "How does it leave their story?", retire)


def _correct_hope(player: ApocryphaActor, who: Hero) -> Form:
    return track_form(player, "Correct your Hope", CorrectHope, who)


def _correct_level(gm: ApocryphaActor, who: Hero) -> Form:
    title = f"Correct {who.name}'s level"
    start = {"to": Adjustment(amount=who.level)}
    return form_for(gm, title, CorrectLevel, start=start, given={"who": who.id})
