"""The forms that make a character and change their sheet, with keywords as they are typed there."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.core.grammar.args import Adjustment
from apocrypha_tui.core.model import CharacterId, Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.party.menus.sheets import WHO_THEY_ARE
from apocrypha_tui.features.table.menus.game_choices import Questions
from apocrypha_tui.features.table.menus.offers import ask_text, command_form, form_for
from apocrypha_tui.features.tracks.menus.corrections import track_choices, track_form
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.rules.characters import (
    AddCharacter,
    CorrectLevel,
    EditKeyword,
    modifiers_left,
    ready_keywords,
)
from apocrypha_tui.games.apocrypha.rules.hope_and_fear import CorrectHope
from apocrypha_tui.games.apocrypha.rules.keywords import RatedKeyword, Scope, split_rated
from apocrypha_tui.games.apocrypha.rules.pack import Keywords
from apocrypha_tui.games.apocrypha.rules.progression import (
    AddKeyword,
    NewKeyword,
    RetireKeyword,
    without_modifier,
)
from apocrypha_tui.games.apocrypha.rules.state import Hero, Keyword
from apocrypha_tui.games.apocrypha.views import selected_keyword
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question, Step
from apocrypha_tui.ui.fields import Answers, Field, WrongAnswer, reason_field, whole_number


class ScopeFields:
    """When a keyword applies, when it does not, and where it came from."""

    def __init__(
        self, under: Field | None = None, of: Keyword | None = None, *, at_once: bool = False
    ) -> None:
        """They are shown once the field that they stand `under` is filled in, or `at_once`."""
        when: Callable[[Answers], object] | None = None
        if under:
            when = under.when if at_once else lambda answers: answers[under]
        applies, excludes, origin = (of.applies, of.excludes, of.origin) if of else ("", "", "")
        step = under.step if under else ""
        broad = "When is it no help? A broad keyword needs limits. Optional."
        self.fields = (
            Field("  applies to", applies, "When does it help? Optional.", when=when, step=step),
            Field("  but not to", excludes, broad, when=when, step=step),
            Field("  origin", origin, "Where did it come from? Optional.", when=when, step=step),
        )

    def scope(self, answers: Answers) -> Scope:
        applies, excludes, origin = (answers[field] for field in self.fields)
        return Scope(applies=applies, excludes=excludes, origin=origin)


def modifier_in(typed: str) -> int | None:
    parts = split_rated(typed)
    return parts[1] if parts else None


def rated(typed: str, otherwise: int) -> tuple[str, int]:
    """A keyword's name and modifier, whether or not the modifier was typed."""
    return split_rated(typed) or (typed, otherwise)


_QUESTIONS = (
    ("Ability", "What are they good at? A phrase, such as Smuggler of the Salt Marsh."),
    ("Survived", "What have they come through? A phrase, such as Outlived the Flood."),
    ("Drive", "What keeps them going? A phrase, such as My Sister's Keeper."),
)
_WHAT_A_KEYWORD_IS = "A keyword is a phrase about them. When it helps, they add it to a roll."
_MOST_KEYWORDS = 30


def _keyword_fields(rules: Keywords, level: Field, after: int, *, explained: bool) -> list[Field]:
    """Those of a new character, and then one more at a time for as many as the level holds.

    They come `after` so many of a playbook's own.
    """
    fields: list[Field] = []

    def is_shown(place: int, answers: Answers) -> bool:
        typed = int(answers[level][:3]) if answers[level].isdecimal() else 1
        places = len(rules.starting) if typed == 1 else typed * rules.per_level
        return place < places and (place < len(rules.starting) or bool(answers[fields[place - 1]]))

    def check(place: int, answers: Answers) -> None:
        if place < len(rules.starting):
            name, modifier = rated(answers.required(fields[place], "a keyword"), rules.min)
            if identity(name) in (identity(rated(answers[f], 0)[0]) for f in fields[:place]):
                raise Refusal(f"There is already a keyword called {name}: choose another.")
            if not rules.min <= modifier <= rules.max:
                raise Refusal(f"Keep its modifier from {rules.min:+d} to {rules.max:+d}.")

    best = (
        f"The first gets {rules.starting[0]:+d}. To give that to another, "
        f"end its phrase with {rules.starting[0]:+d}."
    )
    for place in range(_MOST_KEYWORDS):
        label = f"Keyword {after + place + 1}"
        question = "A phrase and its modifier, such as Duellist +2."
        if after + place < len(_QUESTIONS):
            label, question = _QUESTIONS[after + place]
            question += f"\n{best}" if len(set(rules.starting)) > 1 or not after else ""
        if explained and not place:
            question = f"{_WHAT_A_KEYWORD_IS}\n{question}"
        when, checked = partial(is_shown, place), partial(check, place)
        fields.append(Field(label, "", question, when=when, step=label, check=checked))
    return fields


def _starting_keywords(
    rules: Keywords, scopes: dict[Field, ScopeFields], answers: Answers
) -> tuple[RatedKeyword, ...]:
    """Those typed without a modifier share out the starting ones that are left, best first."""
    filled, spare = [field for field in scopes if answers[field]], [*rules.starting]
    for field in filled:
        if (taken := modifier_in(answers[field])) is not None and taken in spare:
            spare.remove(taken)
    keywords = []
    for field in filled:
        usual = spare.pop(0) if spare and modifier_in(answers[field]) is None else rules.min
        name, modifier = rated(answers[field], usual)
        keywords.append(
            RatedKeyword(name=name, modifier=modifier, scope=scopes[field].scope(answers))
        )
    return tuple(keywords)


def questions(gm: ApocryphaActor, ready: Json) -> Questions:
    rules = gm.rules.keywords
    left = modifiers_left(rules, ready)
    if ready and left:
        rules = rules.model_copy(update={"starting": tuple(left)})

    def level_in(answers: Answers) -> int:
        return whole_number(answers[level] or "1", "the level", 1, 99)

    seasoned = "Above 1 for someone who joins a seasoned party."
    level = Field("Level", "1", seasoned, step=WHO_THEY_ARE, check=level_in)
    asked = _keyword_fields(rules, level, len(ready_keywords(ready)), explained=not gm.is_gm)
    scopes = {
        field: ScopeFields(field, at_once=not gm.is_gm)
        for field in asked[: len(left) if ready else None]
    }

    def build(answers: Answers, name: str) -> AddCharacter:
        at_level = level_in(answers)
        keywords = _starting_keywords(rules, scopes, answers)
        if len(keywords) < (len(rules.starting) if at_level == 1 else 1):
            empty = next(field for field in scopes if not answers[field])
            raise WrongAnswer(empty, f"Fill in a keyword under {empty.label}.")
        return AddCharacter(name=name, level=at_level, keywords=keywords)

    def filled(sheet: Json) -> dict[Field, str]:
        answers = {level: str(sheet.get("level", 1))}
        for (field, scope), k in zip(scopes.items(), ready_keywords(sheet), strict=False):
            answers[field] = f"{k.name} {k.modifier:+d}"
            answers |= zip(scope.fields, (k.applies, k.excludes, k.origin), strict=True)
        return answers

    def as_sheet(answers: Answers) -> Json:
        keywords = (
            k.scope.written_on(Keyword(name=k.name, modifier=k.modifier)).plain()
            for k in _starting_keywords(rules, scopes, answers)
        )
        at_level = level_in(answers)
        return {"level": at_level if at_level > 1 else None, "keywords": [*keywords]}

    fields = [] if ready else [level]
    for field, scope in scopes.items():
        fields += field, *scope.fields
    return Questions(fields, build, filled, as_sheet)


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
        *track_choices(gm, who),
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
