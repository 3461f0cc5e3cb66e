"""Hurting and healing an adversary, and its defeat. How much it can take stays secret."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeVar

from pydantic import create_model

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import FoeId, PartId, Positive, replace
from apocrypha_tui.core.reading import Ask, Number, Reads, marked_field
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.core.text import capital
from apocrypha_tui.features.adversaries.rules.context import out_of_play
from apocrypha_tui.features.adversaries.rules.placing import require_room
from apocrypha_tui.features.adversaries.rules.reading import AnyFoe, FoeInPlay, last_foe, read_aim
from apocrypha_tui.features.adversaries.state import NO_AIM, Foe, HurtTrack
from apocrypha_tui.features.table.rules.context import RuleContext

_ByHand = TypeVar("_ByHand", bound="ByHand")


def hurt_foe(context: RuleContext, foe: Foe, amount: int, aim: PartId = NO_AIM) -> None:
    hurt = context.put_foe(foe.hurt_by(amount, aim, context.rules))
    _say_change(context, foe, hurt, f"takes {amount}")


def heal_foe(context: RuleContext, foe: Foe, amount: int, aim: PartId = NO_AIM) -> None:
    """Whatever went past its limit is dropped first, so any healing stands it up."""
    if not foe.hurt:
        raise Refusal(f"{foe.name} has no {foe.hurt_name(context.rules)} to heal.")
    healed = context.put_foe(foe.healed_by(amount, aim))
    _say_change(context, foe, healed, f"heals {foe.shown_hurt - healed.hurt}")


def _say_change(context: RuleContext, was: Foe, now: Foe, deed: str) -> None:
    seen = f"{now.name} {deed} {now.hurt_name(context.rules)}"
    line = f"{seen} ({now.shown_hurt}/{now.hurt_limit})"
    if now.status == "waiting":
        context.say_to_gm(line)
    else:
        context.say(line, players=seen)
    for change in now.part_changes(was):
        context.say_to_gm(change)
    settle_change(context, was, now)


def settle_change(context: RuleContext, was: Foe, now: Foe) -> None:
    """Defeat an adversary that has taken all it can, or stand one up that no longer has.

    One that fled or gave up unbeaten stays defeated.
    """
    if now.beaten and now.status == "in_play":
        # An amendment that fells it again keeps what the GM has said of its fall.
        told = next((f.manner for f in context.journal.table.foes if f.id == now.id), "")
        context.put_foe(replace(now, status="defeated", manner=told))
        context.defeated.append(now.id)
        context.alert(f"{now.name} is DEFEATED")
        if not told:
            context.highlight(now.name, "was defeated", vague=True)
    elif was.beaten and not now.beaten and now.status == "defeated":
        require_room(context, 1)
        context.put_foe(replace(now, status="in_play", manner=""))
        context.say(f"{now.name} is back in the fight")


def say_foes_amended(context: RuleContext, before: Sequence[Foe]) -> None:
    """What amending a roll did to the adversaries, which were as `before` until now."""
    for was, now in zip(before, context.foes, strict=True):
        if was.hurt != now.hurt:
            track = f"{now.name}'s {now.hurt_name(context.rules)}"
            shown = f"{track} {was.shown_hurt}→{now.shown_hurt}/{now.hurt_limit}"
            in_all = f"{track} {was.hurt}→{now.hurt}"
            context.say(in_all if was.shown_hurt == now.shown_hurt else shown, players=in_all)
        if was.status != now.status == "defeated":
            context.alert(f"{now.name} is DEFEATED")
        elif was.status != now.status:
            context.say(f"{now.name} is back in the fight")
        if was.manner and not now.manner:
            context.highlight(now.name, "fought on after all")
        for change in now.part_changes(was):
            context.say_to_gm(change)


def require_aim(foe: Foe, aim: PartId) -> PartId:
    return part_by_id(foe.parts, aim, foe.part_noun).id if aim else NO_AIM


class ByHand(Command):
    """Hurting or healing without a roll. `hurt_rules` marks how each game's fields are typed."""

    foe: FoeId
    amount: Positive
    aim: PartId = NO_AIM


class HurtFoe(ByHand):
    pass


class HealFoe(ByHand):
    pass


def _by_hand(base: type[_ByHand], foe_type: type[Foe], track: HurtTrack) -> type[_ByHand]:
    def read_part(context: RuleContext, args: Args) -> PartId:
        return read_aim(args, last_foe(context, args.fields))

    def can_aim(context: RuleContext, chosen: Mapping[str, object]) -> bool:
        return bool(last_foe(context, chosen).aims(context.rules))

    def called(context: RuleContext) -> str:
        return f"the {context.rules.worded(track.name)}"

    def label(context: RuleContext) -> str:
        return capital(context.rules.worded(track.name))

    which = FoeInPlay if base is HurtFoe and not track.while_waiting else AnyFoe
    fields = {
        "foe": marked_field(which, ..., Ask(foe_type.noun.capitalize(), "Which is meant?")),
        "amount": marked_field(
            int, ..., Number(called, 1, track.most_at_once), Ask(label, "How much?")
        ),
    }
    if part := foe_type.part_noun.capitalize():
        ask = Ask(part, "Which comes first?", none="(first with room)", when=can_aim)
        fields["aim"] = marked_field(PartId, NO_AIM, Reads(read_part), ask)
    return create_model(base.__name__, __base__=base, **fields)


@cache
def hurt_rules(foe_type: type[Foe]) -> Rulebook:
    """Hurting and healing by hand, if these adversaries have a hurt track."""
    book, track = Rulebook("Adversaries", traits=Trait.SECRET_NAMES), foe_type.hurt_track()
    if track is None:
        return book
    hurting, healing = _by_hand(HurtFoe, foe_type, track), _by_hand(HealFoe, foe_type, track)
    words = f"FOE N [FOE-{foe_type.part_noun.upper()}]" if foe_type.part_noun else "FOE N"
    example = f"foe {track.word} {{foe}} 1"

    @book.rule(hurting, f"foe {track.word} {words}", example, assistant=FREE)
    def hurt(context: RuleContext, command: HurtFoe) -> None:
        """Hurt an adversary without a roll."""
        foe = context.any_foe(command.foe)
        if foe.status == "defeated" or (foe.status == "waiting" and not track.while_waiting):
            raise out_of_play(foe)
        hurt_foe(context, foe, command.amount, require_aim(foe, command.aim))

    @book.rule(
        healing,
        f"foe heal {words}",
        f"{example}\nfoe heal {{foe}} 1",
        assistant=track.healing,
    )
    def heal(context: RuleContext, command: HealFoe) -> None:
        """Heal an adversary. A defeated one that can then take more is back in the fight."""
        foe = context.any_foe(command.foe)
        heal_foe(context, foe, command.amount, require_aim(foe, command.aim))

    return book
