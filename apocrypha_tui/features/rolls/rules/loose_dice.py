"""Loose dice, which touch no track."""

from collections.abc import Sequence
from difflib import get_close_matches

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import Word
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FINAL, Rulebook
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.rolls.rules.dice import DiceRequest, SumOrCount, Throw
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("The log")
_LIKE_SECRET = ("secret", "hidden", "private", "gm", "blind", "whisper")


class LooseDice(Command):
    dice: DiceRequest
    secret: bool = False
    faces: tuple[tuple[int, ...], ...] = ()
    """Each group's faces, once they are thrown."""

    @classmethod
    def typed(cls, words: Sequence[Word]) -> "LooseDice":
        """Notation, with `secret` anywhere in it. A word that may mean that is never a label."""
        notation = [word for word in words if word.quoted or word.text.casefold() != "secret"]
        secret, text = len(notation) < len(words), " ".join(word.text for word in notation)
        try:
            dice = DiceRequest.read(text)
        except SumOrCount as either:
            end = " secret" if secret else ""
            raise SumOrCount(text, either.as_sum + end, either.as_count + end) from None
        bare = () if secret or text.startswith("{") else (w.text for w in words if not w.quoted)
        for word in bare:
            if get_close_matches(word.casefold().strip("()[]#,;:"), _LIKE_SECRET, 1, 0.8):
                raise Refusal(
                    f'Players would see these dice: type "secret" for "{shorten(word)}", '
                    "or put a label after ' -- '."
                )
        return cls(dice=dice, secret=secret)


def _read_dice(context: RuleContext, args: Args) -> LooseDice:
    if not args.more:
        args.word("the dice, such as 2d6+1")
    command = LooseDice.typed(args.rest())
    if not command.secret and not context.seat:
        args.at("secret")  # For completion.
    return command


@book.rule(
    LooseDice,
    "dice NOTATION [secret]",
    "dice 2d6+1",
    read=_read_dice,
    aside=True,
    seats=True,
    assistant=FINAL,
    traits=Trait.NO_EFFECT,
)
def dice(context: RuleContext, command: LooseDice) -> None:
    """Roll loose dice, which touch no pool. Players do not see secret ones."""
    if context.seat:
        context.anyone(context.own.id)
        context.require_rolling()
        if command.secret or command.faces:
            raise Refusal("A player's loose dice are thrown by the app, for everyone to see.")
    if command.faces and len(command.faces) != len(command.dice.groups):
        raise Refusal("Give the faces of all the dice, or of none.")
    for group, given in zip(command.dice.groups, command.faces, strict=False):
        group.require_possible(given)
    faces = [*map(list, command.faces)] or command.dice.throw(context.die).faces
    context.command = replace(command, faces=tuple(map(tuple, faces)))
    context.tell(f"Dice: {Throw(command.dice, faces)}", public=not command.secret)
