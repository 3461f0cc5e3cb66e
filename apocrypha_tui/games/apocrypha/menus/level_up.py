"""The level-up form."""

from functools import partial

from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.menus.characters import ScopeFields, modifier_in, rated
from apocrypha_tui.games.apocrypha.rules.keywords import RatedKeyword
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.progression import (
    LevelUp,
    NewKeyword,
    Split,
    without_modifier,
)
from apocrypha_tui.games.apocrypha.rules.state import Hero, Keyword
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.fields import Answers, Field

_KEEP, _DEEPEN, _SPLIT = "keep", "deepen", "split"


class _GrowthFields:
    """What becomes of one keyword that the character has already."""

    def __init__(self, rules: ApocryphaRules, keyword: Keyword) -> None:
        self.keyword, self._limits = keyword, rules.keywords
        self._shared = keyword.modifier + rules.levelup.split_bonus
        at_most = keyword.modifier >= rules.keywords.max
        options = (_KEEP, _SPLIT) if at_most else (_KEEP, _DEEPEN, _SPLIT)
        label = f"{shorten(keyword.name, 36)} {keyword.modifier:+d}"
        deepen = "" if at_most else "Deepen it to add 1, for free. "
        split = "Split it into two narrower keywords, for a slot."
        self._change = Field(label, "", deepen + split, options)
        question = f"A phrase, and its modifier if you like. The halves share {self._shared:+d}."
        self._halves = [
            Field(word, "", question, when=self.is_split) for word in ("  into", "  and")
        ]
        self.fields = [self._change, *self._halves]

    def is_deepened(self, answers: Answers) -> bool:
        return answers[self._change] == _DEEPEN

    def is_split(self, answers: Answers) -> bool:
        return answers[self._change] == _SPLIT

    def split(self, answers: Answers) -> Split:
        """A half that is typed without a modifier takes what the other leaves."""
        a, b = (answers.required(half, "both halves") for half in self._halves)
        least, most = self._limits.min, self._limits.max
        first = modifier_in(a) or min(self._shared - (modifier_in(b) or least), most)
        second = max(min(self._shared - first, most), least)
        return Split(keyword=self.keyword.id, halves=(_half(a, first), _half(b, second)))


def _half(typed: str, otherwise: int) -> RatedKeyword:
    name, modifier = rated(typed, otherwise)
    return RatedKeyword(name=name, modifier=modifier)


def form(gm: ApocryphaActor, who: Hero) -> Form:
    rules, slots = gm.rules, gm.rules.levelup.slots
    # A party usually grows together, for the same reason.
    shared = next((e.text for e in gm.state.latest_entries() if e.is_a(LevelUp)), "")
    milestone = Field("Milestone", question="What has earned this level?", usual=lambda _: shared)
    growths = [_GrowthFields(rules, keyword) for keyword in who.keywords]

    def splits(answers: Answers) -> int:
        return sum(growth.is_split(answers) for growth in growths)

    def is_shown(slot: int, answers: Answers) -> bool:
        is_next = slot == 0 or bool(answers[new[slot - 1]])
        return bool(answers[new[slot]]) or (is_next and slot + splits(answers) < slots)

    question = f"It starts at {rules.levelup.new_modifier:+d} and uses a slot. Optional."
    new = [Field("New keyword", "", question, when=partial(is_shown, at)) for at in range(slots)]
    scopes = {field: ScopeFields(field) for field in new}

    def slots_left(answers: Answers) -> str:
        used = splits(answers) + sum(bool(answers[field]) for field in new)
        return f"{slots - used} of {slots} slots left"

    def build(answers: Answers) -> LevelUp:
        return LevelUp(
            who=who.id,
            deepen=tuple(growth.keyword.id for growth in growths if growth.is_deepened(answers)),
            split=tuple(growth.split(answers) for growth in growths if growth.is_split(answers)),
            text=answers.required(milestone, "the milestone"),
            new=tuple(
                NewKeyword(name=without_modifier(rules, answers[field]), scope=scope.scope(answers))
                for field, scope in scopes.items()
                if answers[field]
            ),
        )

    fields = [milestone, *(field for growth in growths for field in growth.fields)]
    for field, scope in scopes.items():
        fields += field, *scope.fields
    title = f"{who.name}: level {who.level} → {who.level + 1}"
    return command_form(gm, title, fields, build, slots_left)
