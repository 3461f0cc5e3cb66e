"""Changing the terms of the next roll: its target, stakes, difficulty and damage."""

from functools import partial

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted, require_short
from apocrypha_tui.core.model import LARGEST
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.rolls.rules.commands import MOST_DAMAGE
from apocrypha_tui.features.rolls.rules.game_rolls import Difficulty
from apocrypha_tui.features.rolls.views import set_up
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.offers import menu
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Choice, Menu, Question
from apocrypha_tui.ui.events import Changed, Notice
from apocrypha_tui.ui.phrases import Hint, NotYet

_AIM_KEYS = "abcdefghilmnopqrstuvwxyz"


def target(actor: Controller) -> Menu:
    actor.require_own_target()
    rows, aim_at = actor.view().foes.rows, actor.aim_at
    if not rows and actor.is_gm:
        raise NotYet("No adversary is in play", Hint(Common.ADVERSARIES, "brings one in"))
    if not rows:
        raise NotYet("No enemy is in play", Hint(Common.ROLL, "makes a plain roll"))
    sheets = {foe.id: foe for foe in actor.state.foes if foe.status == "in_play"}
    letters, choices = iter(_AIM_KEYS), []
    for row in rows:
        hurt = f"{row.meter.value}/{row.meter.most} " if row.meter else ""
        choices.append(Choice(row.name, partial(aim_at, row.id), row.digit, hurt + row.figures))
        aims = sheets[row.id].aims(actor.rules) if row.id in sheets else ()
        choices += (
            Choice(f"  {aim.name}", partial(aim_at, row.id, aim.id), next(letters, " "), aim.figure)
            for aim in aims
        )
    return menu(actor, "Target", [*choices, Choice("No target", partial(aim_at, None), "0")])


def stakes(gm: Actor) -> Question:
    def answer(typed: str) -> None:
        gm.selection.stakes = require_short(typed)
        if typed and not gm.state.call and (foe := gm.state.target):
            change = Hint(Common.TARGET, "changes or drops the target")
            gm.events.publish(
                Notice(f"This roll is still aimed at {foe.name}", "mixed", remedy=change)
            )

    return Question("What is at stake?", answer, gm.selection.stakes)


def _rule(gm: Actor) -> Difficulty[Rules, Foe]:
    if (rule := set_up.next_rolls(gm.state).difficulty) is None:
        raise Refusal("This roll has no difficulty.")
    return rule


def _difficulty(gm: Actor) -> int:
    return _rule(gm).against(gm.rules, set_up.difficulty(gm.state), None)


def _set_difficulty(gm: Actor, value: int) -> None:
    gm.state.depart_from_call()
    gm.selection.difficulty = value


def _stops(gm: Actor) -> list[int]:
    """The presets, the usual difficulty and the target's own, from the lowest."""
    rule = _rule(gm)
    stops = {*rule.presets(gm.rules).values(), rule.usual(gm.rules)}
    if foe := set_up.target(gm.state):
        stops.add(rule.of_foe(foe))
    return sorted(stops)


def harder(gm: Actor) -> None:
    now, stops = _difficulty(gm), _stops(gm)
    _set_difficulty(gm, next((stop for stop in stops if stop > now), stops[0]))


def easier(gm: Actor) -> None:
    now, stops = _difficulty(gm), _stops(gm)
    _set_difficulty(gm, next((stop for stop in reversed(stops) if stop < now), stops[-1]))


def one_harder(gm: Actor) -> None:
    _set_difficulty(gm, min(_difficulty(gm) + 1, LARGEST))


def one_easier(gm: Actor) -> None:
    _set_difficulty(gm, max(_difficulty(gm) - 1, 0))


def ask_difficulty(gm: Actor) -> Question:
    def answer(typed: str) -> None:
        _set_difficulty(gm, Args([quoted(typed)], "a number, such as 15").number("a difficulty"))

    _rule(gm)
    return Question("Difficulty:", answer)


def _change_damage(gm: Actor, step: int) -> None:
    state, attacks = gm.state, gm.state.game.rolls.attacks
    assert attacks
    track = attacks.track(gm.rules)
    if set_up.target_id(state) is None:
        raise NotYet(f"Only an attack deals {track}", Hint(Common.TARGET, "chooses an enemy"))
    if state.call and state.call.damage is not None:
        raise NotYet(f"The call sets the {track}", Hint(Common.CALL_FOR_ROLLS, "makes another"))
    now = set_up.damage(state, gm.who) or 0
    gm.selection.damage[gm.who.id] = max(0, min(now + step, MOST_DAMAGE))
    gm.shared_events.publish(Changed())


def more_damage(gm: Actor) -> None:
    _change_damage(gm, 1)


def less_damage(gm: Actor) -> None:
    _change_damage(gm, -1)
