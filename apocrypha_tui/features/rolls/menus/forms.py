"""The forms that call for rolls and that correct them, with a field for each term of the game."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.model import LARGEST, FoeId, PartId, given, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Numbers
from apocrypha_tui.features.rolls.menus.adjusting import modifier_words, read_modifier
from apocrypha_tui.features.rolls.menus.rolling import typed_faces
from apocrypha_tui.features.rolls.rules.commands import (
    MOST_DAMAGE,
    Adjust,
    CallForRolls,
    MakeRoll,
    Overrule,
)
from apocrypha_tui.features.rolls.rules.game_rolls import RollOption
from apocrypha_tui.features.rolls.rules.grammar import read_difficulty
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.ui.fields import NO_YES, Answers, Field, blaming, whole_number

_Id_co = TypeVar("_Id_co", covariant=True)


class _Named(Protocol[_Id_co]):
    @property
    def id(self) -> _Id_co: ...

    @property
    def name(self) -> str: ...


_Item = TypeVar("_Item", bound=_Named[object])


class _Pick(Generic[_Item]):
    """A field for choosing one of some named things."""

    def __init__(
        self,
        label: str,
        question: str,
        items: Iterable[_Item],
        start: _Item | None,
        none: str = "",
        left: Callable[[Answers], Sequence[_Item]] | None = None,
        *,
        none_last: bool = False,
    ) -> None:
        """`none` is the option of choosing nothing. `left` narrows the items by other answers."""
        self._items, self._left, self._none_last = [*items], left, none_last
        names = [*dict.fromkeys(item.name for item in self._items)]
        while none in names:
            none = f"({none})"
        self._none = [none] if none else []
        self.field = Field(
            label,
            start.name if start else none,
            question,
            self._with_none(names),
            when=self._among,
            narrow=self._names if left else None,
        )

    def _among(self, answers: Answers) -> Sequence[_Item]:
        return self._left(answers) if self._left else self._items

    def _names(self, answers: Answers) -> list[str]:
        return self._with_none([item.name for item in self._among(answers)]) or [""]

    def _with_none(self, names: list[str]) -> list[str]:
        return [*names, *self._none] if self._none_last else [*self._none, *names]

    def chosen(self, answers: Answers) -> _Item | None:
        return next((i for i in self._among(answers) if i.name == answers[self.field]), None)


def _with_id(items: Iterable[_Item], wanted: object) -> _Item | None:
    return next((item for item in items if item.id == wanted), None)


class _Terms:
    """The fields that a roll and a call have in common: difficulty, target and damage."""

    def __init__(
        self,
        gm: Controller,
        table: Table,
        foe: FoeId | None,
        difficulty: int | None,
        damage: int | None,
    ) -> None:
        self._rolls, self._rules = rolls, rules = gm.state.game.rolls, gm.rules
        self.foes = [f for f in table.foes if f.status == "in_play" and rolls.has_targets]
        self.target = _Pick(
            "Target", "At which adversary?", self.foes, _with_id(self.foes, foe), "(no target)"
        )
        self.fields = [self.target.field] if self.foes else []
        self._difficulty = self._damage = Field("")
        if rule := rolls.difficulty:
            self._difficulty = Field(
                "Difficulty",
                "" if difficulty is None else str(difficulty),
                "A number, or a preset such as hard." if rule.presets(rules) else "A number.",
                usual=lambda answers: rule.against(rules, None, self.target.chosen(answers)),
            )
            self.fields.insert(0, self._difficulty)
        if rolls.attacks and self.foes:
            self._damage = Field(
                rolls.attacks.track(rules),
                "" if damage is None else str(damage),
                "What does a blow deal? Empty leaves it as it is set.",
                when=self.target.chosen,
            )
            self.fields.append(self._damage)

    def foe(self, answers: Answers) -> FoeId | None:
        return foe.id if (foe := self.target.chosen(answers)) else None

    def difficulty(self, answers: Answers) -> int | None:
        if self._rolls.difficulty is None:
            return None
        typed = answers.required(self._difficulty, "the difficulty")
        with blaming(self._difficulty):
            presets = self._rolls.difficulty.presets(self._rules)
            return read_difficulty(Args([quoted(typed)]), presets)

    def damage(self, answers: Answers) -> int | None:
        if not answers[self._damage]:
            return None
        return answers.number(self._damage, f"the {self._damage.label}", 0, MOST_DAMAGE)


def call_form(gm: Controller, table: Table, call: CallForRolls) -> CorrectionForm:
    """A call's terms, starting from those of `call`. The rest of it stays as it is."""
    rolls = gm.state.game.rolls
    options, label = rolls.options(table, None), rolls.option.capitalize()
    using = _Pick(
        label, "What do they roll with?", options, _with_id(options, call.option), "their choice"
    )
    terms = _Terms(gm, table, call.foe, call.difficulty, call.damage)

    def build(answers: Answers) -> CallForRolls:
        option = using.chosen(answers)
        return replace(
            call,
            option=option.id if option else PartId(""),
            difficulty=terms.difficulty(answers),
            foe=terms.foe(answers),
            damage=terms.damage(answers),
        )

    return CorrectionForm([*([using.field] if options else []), *terms.fields], build)


def correction_form(gm: Controller, then: Table, command: Command) -> CorrectionForm | None:
    """`then` is the table before the entry."""
    match command:
        case MakeRoll():
            return _roll(gm, then, command)
        case CallForRolls(off=False):
            return call_form(gm, then, command)
        case Adjust():
            return _adjustment(gm, command)
        case Overrule():
            return _overruling(gm, command)
    return None


def _modifier_field(bonus: int, reason: str) -> Field:
    question = "For this roll alone, with its reason, such as +1 rope. Optional."
    return Field("Modifier", modifier_words(bonus, reason), question)


def _roll(gm: Controller, then: Table, old: MakeRoll) -> CorrectionForm:
    rolls, rules = gm.state.game.rolls, gm.rules
    party = [c for c in then.characters if c.status == "active" or c.id == old.who]
    roller = _with_id(party, old.who)
    who = _Pick("Who", "Who rolled?", party, roller)

    def their_options(answers: Answers) -> Sequence[RollOption]:
        return rolls.options(then, who.chosen(answers))

    using = _Pick(
        rolls.option.capitalize(),
        f"Which {rolls.option} was meant?",
        (option for each in party for option in rolls.options(then, each)),
        _with_id(rolls.options(then, roller), old.option),
        f"(no {rolls.option})" if rolls.option_is_optional else "",
        their_options,
        none_last=True,
    )
    damage = given(old.damage, rolls.attacks.usual(rules)) if rolls.attacks else None
    terms = _Terms(gm, then, old.foe, old.difficulty, damage)
    aims = {foe.id: foe.aims(gm.rules) for foe in terms.foes}
    aim = _Pick(
        f"  its {rolls.option}",
        f"Which of its {gm.state.game.options} comes first?",
        (part for parts in aims.values() for part in parts),
        _with_id(aims.get(old.foe, ()) if old.foe else (), old.aim),
        "(first with room)",
        lambda answers: aims[foe] if (foe := terms.foe(answers)) else (),
    )
    modifier = _modifier_field(old.bonus, old.reason)
    names = [die.name for die in rolls.scoring(rules, Numbers(0)).dice if die.name]
    order = f"{', then '.join(names)}." if names else "The faces, with spaces."
    dice = Field("Dice", " ".join(map(str, old.faces or ())), order)
    tokenless = Field("Tokenless", NO_YES[old.tokenless], "Does it move no tokens?", NO_YES)
    stakes = Field("Stakes", old.text, "What was at stake?", multiline="\n" in old.text)

    def build(answers: Answers) -> MakeRoll:
        sheet, chosen, foe = who.chosen(answers), using.chosen(answers), terms.foe(answers)
        if sheet is None:
            raise Refusal("Nobody was in play then.")
        option, part = chosen.id if chosen else None, aim.chosen(answers)
        (bonus, reason), difficulty = read_modifier(answers[modifier]), terms.difficulty(answers)
        own = rolls.modifier(rules, then, sheet, option, at_foe=foe is not None, hold=old.hold)
        scoring = rolls.scoring(rules, Numbers(own + bonus, difficulty, bonus))
        faces = typed_faces(answers[dice], scoring.dice)
        return rolls.command_type(at_foe=foe is not None)(
            who=sheet.id,
            faces=faces,
            own_dice=old.own_dice and faces == old.faces,
            bonus=bonus,
            reason=reason,
            same_step=old.same_step,
            option=option,
            difficulty=difficulty,
            foe=foe,
            aim=part.id if part else PartId(""),
            untargeted=foe is None and then.call is not None,
            damage=terms.damage(answers),
            tokenless=answers.yes(tokenless),
            hold=old.hold,
            text=answers[stakes],
        )

    fields = [who.field, using.field, *terms.fields, aim.field, modifier, dice]
    return CorrectionForm([*fields, *([tokenless] if rolls.has_tokens else []), stakes], build)


def _adjustment(gm: Controller, old: Adjust) -> CorrectionForm:
    modifier = _modifier_field(old.bonus, old.text)
    added = Field("Added dice", " ".join(map(str, old.faces)), "The faces of any that it added.")

    def build(answers: Answers) -> Adjust:
        bonus, reason = read_modifier(answers[modifier])
        faces = (whole_number(face, "a die's face", -LARGEST) for face in answers[added].split())
        return replace(old, bonus=bonus, faces=tuple(faces), text=reason)

    is_pool = gm.state.game.rolls.dice_count is None
    return CorrectionForm([modifier, added] if is_pool else [modifier], build)


def _overruling(gm: Controller, old: Overrule) -> CorrectionForm:
    names = {each.label.capitalize(): name for name, each in gm.state.game.outcomes.items()}
    was = next((label for label, name in names.items() if name == old.outcome), "")
    outcome = Field("Outcome", was, "Which was meant?", [*names])
    return CorrectionForm([outcome], lambda answers: replace(old, outcome=names[answers[outcome]]))
