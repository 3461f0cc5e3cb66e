"""The questions that make a character: their level, then one for each keyword."""

from functools import partial

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.party.menus.new_character import WHO_THEY_ARE
from apocrypha_tui.features.table.menus.game_choices import Questions
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.menus.keyword_fields import ScopeFields, modifier_in, rated
from apocrypha_tui.games.apocrypha.rules.keywords import RatedKeyword
from apocrypha_tui.games.apocrypha.rules.new_character import AddCharacter
from apocrypha_tui.games.apocrypha.rules.pack import Keywords
from apocrypha_tui.ui.fields import Answers, Field, WrongAnswer, whole_number

_QUESTIONS = (
    ("Ability", "What are they good at? A phrase, such as Smuggler of the Salt Marsh."),
    ("Survived", "What have they come through? A phrase, such as Outlived the Flood."),
    ("Drive", "What keeps them going? A phrase, such as My Sister's Keeper."),
)
_MOST_KEYWORDS = 30


def _keyword_fields(rules: Keywords, level: Field) -> list[Field]:
    """Those of a new character, and then one more at a time for as many as the level holds."""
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
        f"The first gets {rules.starting[0]:+d}. To give that to another, type it after the phrase."
    )
    for place in range(_MOST_KEYWORDS):
        label, question = f"Keyword {place + 1}", "A phrase and its modifier, such as Duellist +2."
        if place < len(_QUESTIONS):
            label, question = _QUESTIONS[place][0], f"{_QUESTIONS[place][1]}\n{best}"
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


def questions(gm: ApocryphaActor) -> Questions:
    rules = gm.rules.keywords

    def level_in(answers: Answers) -> int:
        return whole_number(answers[level] or "1", "the level", 1, 99)

    seasoned = "Above 1 for someone who joins a seasoned party."
    level = Field("Level", "1", seasoned, step=WHO_THEY_ARE, check=level_in)
    scopes = {field: ScopeFields(field) for field in _keyword_fields(rules, level)}

    def build(answers: Answers, name: str) -> AddCharacter:
        at_level = level_in(answers)
        keywords = _starting_keywords(rules, scopes, answers)
        if len(keywords) < (len(rules.starting) if at_level == 1 else 1):
            empty = next(field for field in scopes if not answers[field])
            raise WrongAnswer(empty, f"Fill in a keyword under {empty.label}.")
        return AddCharacter(name=name, level=at_level, keywords=keywords)

    fields = [level]
    for field, scope in scopes.items():
        fields += field, *scope.fields
    return Questions(fields, build)
