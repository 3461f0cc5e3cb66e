"""The rules of `roll`, `call`, `overrule` and `adjust`. A call's terms are the whole roll."""

from apocrypha_tui.core.model import FoeId, PartId, given, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Advantage, Numbers, Roll
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import listing, one_line
from apocrypha_tui.features.advancement.rules import require_no_level_up
from apocrypha_tui.features.adversaries.rules.hurting import require_aim
from apocrypha_tui.features.adversaries.state import NO_AIM
from apocrypha_tui.features.moves.rules import effects
from apocrypha_tui.features.moves.rules.catalog import Move, all_moves, find_move
from apocrypha_tui.features.rolls.rules.commands import Adjust, CallForRolls, MakeRoll, Overrule
from apocrypha_tui.features.rolls.rules.game_rolls import (
    ADVANTAGE_NAMES,
    HELD,
    TOKENLESS,
    Extra,
    GameRolls,
)
from apocrypha_tui.features.rolls.state import Call, leaves_target_open, still_to_roll
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T


def gm_declares(rolls: GameRolls[T, R, C, F]) -> Refusal:
    """For a player who names a term of the roll that is the GM's to give."""
    terms = {"the difficulty": rolls.difficulty, "the target": rolls.has_targets}
    named = listing(term for term, exists in terms.items() if exists)
    return Refusal(f"The GM declares {named}: just name your {rolls.option}.")


def _require_players_own(rolls: GameRolls[T, R, C, F], command: MakeRoll) -> None:
    names_target = command.foe is not None and not rolls.attacks
    if command.difficulty is not None or names_target or command.aim:
        raise gm_declares(rolls)
    if command.bonus or command.reason:
        raise Refusal("Only the GM gives a modifier: ask for one, before or after the roll.")
    if command.tokenless:
        raise Refusal("Only the GM makes a roll tokenless.")


def _require_turn(rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], who: C) -> None:
    """Refuse a player who has to wait, for a call or for the others whom one names."""
    call = context.table.call
    answered = call is not None and any(result.who == who.id for result in call.results)
    if not rolls.seats_wait_for_call:
        if call and answered and who.id in call.who and (others := still_to_roll(context.table)):
            names = listing(other.name for other in others)
            raise Refusal(f"You have rolled on this call, which waits for {names}.")
    elif call is None:
        raise Refusal("The GM has not declared a difficulty yet: ask for one.")
    elif answered:
        raise Refusal("You have already rolled for this call: wait until the GM calls again.")
    elif not call.awaits(who.id):
        raise Refusal(f"The GM has called on others, not on {who.name}: ask for a roll.")


def _in_play(context: RuleContext[T, R, C, F]) -> dict[FoeId, str]:
    return {foe.id: foe.name for foe in context.foes if foe.status == "in_play"}


def _require_as_called(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: MakeRoll, call: Call
) -> None:
    """Refuse a player's roll that departs from the call."""
    if call.option not in ("", command.option):
        raise Refusal(f"The GM calls for {rolls.option_of(context.table, None, call.option).name}.")
    if call.advantage and command.advantage == -call.advantage:
        raise Refusal(f"The GM calls for a roll with {ADVANTAGE_NAMES[call.advantage]}.")
    in_play = _in_play(context)
    if leaves_target_open(call, in_play):
        if not rolls.attacks:
            raise Refusal("The declared target is out of play: ask the GM to declare again.")
    elif call.target is None and command.foe is not None:
        raise Refusal("The GM calls for a plain roll, not an attack.")
    elif call.target is not None and command.foe != call.target:
        raise Refusal(f"The GM calls for an attack on {in_play[call.target]}.")


def _damage(
    rolls: GameRolls[T, R, C, F],
    context: RuleContext[T, R, C, F],
    command: MakeRoll,
    call: Call | None,
) -> int | None:
    """A player's is what the GM has called for or set. The GM's own command may say another."""
    if rolls.attacks is None or command.foe is None:
        return None
    damage = rolls.attacks.usual(context.rules)
    if context.seat:
        damage = context.services.damage.get(command.who, damage)
    if call:
        damage = given(call.damage, damage)
    if context.seat and command.damage not in (None, damage):
        track = rolls.attacks.track(context.rules)
        raise Refusal(f"Only the GM says how much {track} an attack deals.")
    return given(command.damage, damage)


def _with_all_terms(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: MakeRoll
) -> MakeRoll:
    """The command with what it leaves out: from the call, the target, or else the rules."""
    call = context.call_for(command.who)
    # A roll that is played again already holds all that its call supplied.
    open_to_call = command.foe is None and not command.untargeted and not context.replay.heard
    if call and open_to_call and call.target in _in_play(context):
        command = replace(command, foe=call.target)
    if call and rolls.has_advantage and not (command.advantage or context.replay.heard):
        command = replace(command, advantage=call.advantage)
    if call and context.seat:
        _require_as_called(rolls, context, command, call)
    damage, difficulty = _damage(rolls, context, command, call), None
    foe = None if command.foe is None else context.opponent(command.foe)
    if rolls.difficulty:
        difficulty = command.difficulty
        if call and (call.target is None or command.foe in (None, call.target)):
            difficulty = given(difficulty, call.difficulty)
        difficulty = rolls.difficulty.against(context.rules, difficulty, foe)
    aim = require_aim(foe, command.aim) if foe and rolls.has_aims else NO_AIM
    if (difficulty, damage, aim) == (command.difficulty, command.damage, command.aim):
        return command
    return replace(command, difficulty=difficulty, damage=damage, aim=aim)


def _require_advantage(rolls: GameRolls[T, R, C, F], advantage: Advantage) -> None:
    if advantage and not rolls.has_advantage:
        raise Refusal("This roll cannot have advantage or disadvantage: give it a modifier.")


def _chosen_extras(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], who: C, command: MakeRoll
) -> list[Extra]:
    with context.waivable():
        return [rolls.extra_of(who, extra) for extra in dict.fromkeys(command.extras)]
    return []


def require_move(who: Character, move: Move) -> None:
    if not move.is_for(who):
        raise Refusal(f'{who.name} does not have {move.name}: "pc learn" gives it.')


def _require_called_move(context: RuleContext, who: Character, move: Move | None) -> None:
    """A player may answer a call for a plain roll with any move."""
    call = context.call_for(who.id)
    called = all_moves(context.rules).get(call.move) if call else None
    if called and called.rolled and called.is_for(who) and called is not move:
        raise Refusal(f"The GM calls for {called.name}.")


def make_roll(
    rolls: GameRolls[T, R, C, F],
    context: RuleContext[T, R, C, F],
    command: MakeRoll,
    move: Move | None = None,
) -> None:
    who, rules, table = context.character(command.who), context.rules, context.table
    option = rolls.option_of(table, who, command.option) if command.option else None
    if option is None and not rolls.option_is_optional:
        raise Refusal(f"Say which {rolls.option} {who.name} rolls with.")
    if context.seat:
        _require_players_own(rolls, command)
        _require_turn(rolls, context, who)
        _require_called_move(context, who, move)
    command = _with_all_terms(rolls, context, command)
    require_no_level_up(context)
    _require_advantage(rolls, command.advantage)
    if command.hold and not rolls.may_hold_bonus(rules):
        raise Refusal("A waiting bonus can be held back only by the house rule bonus_can_be_held.")
    paid = effects.after_paying(context, move, who.id) if move else context

    # A roll that is played again keeps the dice and the result that the table heard.
    heard = context.replay.heard
    own = rolls.modifier(
        rules, table, who, command.option, at_foe=command.foe is not None, hold=command.hold
    )
    extras = _chosen_extras(rolls, context, who, command)
    extra = heard.extra if heard else sum(each.modifier for each in extras)
    modifier = heard.modifier if heard else own + command.bonus + extra
    numbers = Numbers(modifier, command.difficulty, command.bonus + extra, command.advantage)
    scoring = rolls.scoring(rules, numbers._replace(move=move.id) if move else numbers)
    dice = context.throw(command, scoring)
    total, outcome = (heard.total, heard.outcome) if heard else scoring.score(dice)
    marks = {TOKENLESS: command.tokenless, HELD: command.hold}
    roll = Roll(
        entry=context.n,
        who=who.id,
        name=who.name,
        option=option.id if option else PartId(""),
        using=option.name if option else "",
        dice=dice,
        modifier=modifier,
        bonus=command.bonus,
        reason=command.reason,
        extra=extra,
        advantage=command.advantage,
        difficulty=command.difficulty,
        total=total,
        outcome=outcome,
        foe=command.foe,
        target="" if command.foe is None else context.any_foe(command.foe).name,
        aim=command.aim,
        harm=given(command.damage, 0),
        held=paid.held(rolls.amendments_cost, who.id) if rolls.amendments_cost else None,
        marks=tuple(mark for mark, holds in marks.items() if holds),
    )
    context.roll = roll = effects.with_result(context, roll, move) if move else roll
    rolls.announce(context, roll)
    if command.bonus:
        context.say(f"{command.bonus:+d} for {command.reason or 'this roll'}")
    for each in extras:
        context.say(f"{each.modifier:+d} for {each.name}")
    if command.advantage:
        context.say(f"with {ADVANTAGE_NAMES[command.advantage]}")
    if command.tokenless:
        context.say("tokenless")
    if context.own_dice:
        context.say("real dice")
    effects.say_text(context, roll)
    with effects.making(context, roll, rolls.wound_track):
        rolls.apply(context, roll)
    effects.say_choices(context, roll)


def _require_callable(
    rolls: GameRolls[T, R, C, F],
    context: RuleContext[T, R, C, F],
    command: CallForRolls,
    called: list[C],
) -> None:
    move = find_move(context.rules, command.move)
    if not move.rolled:
        raise Refusal(
            f"{move.name} is not rolled, so it cannot be called for: its player just makes it."
        )
    for who in called:
        require_move(who, move)
    allowed = move.among(rolls.options(context.table, None))
    if command.option and all(option.id != command.option for option in allowed):
        raise Refusal(f"{move.name} is rolled with {listing(move.stats, 'or')}.")


def call_for_rolls(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: CallForRolls
) -> None:
    rules, table = context.rules, context.table
    if command.off:
        # Where players wait for a call, this makes sure that none can roll, so it always works.
        if table.call is None and not rolls.seats_wait_for_call:
            raise Refusal("No call is waiting.")
        context.table = replace(table, call=None)
        context.say("The GM withdraws the call")
        return
    if command.everyone and not context.party:
        raise Refusal("Nobody is in play: make a character first.")
    named = [who.id for who in context.party] if command.everyone else dict.fromkeys(command.who)
    called = [context.character(who) for who in named]
    if command.move:
        rolls = rolls.for_move(command.move)
        _require_callable(rolls, context, command, called)
    _require_advantage(rolls, command.advantage)
    foe = None if command.foe is None else context.opponent(command.foe)
    difficulty = None
    if rolls.difficulty:
        difficulty = rolls.difficulty.against(rules, command.difficulty, foe)
    context.command = replace(command, difficulty=difficulty)
    call = Call(
        who=(*named,),
        difficulty=difficulty,
        damage=command.damage,
        option=command.option and rolls.option_of(table, None, command.option).id,
        move=command.move,
        advantage=command.advantage,
        target=command.foe,
        stakes=context.text,
    )
    context.table = replace(table, call=call)
    asked = f"on {listing(who.name for who in called)} to roll" if called else "for a roll"
    terms = rolls.call_terms(rules, table, call, foe.name if foe else "")
    context.say(f"The GM calls {asked} {terms}".rstrip())


def overrule(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: Overrule
) -> None:
    first = context.open_roll(command.who)
    rolls = rolls.for_move(first.numbers.move)
    outcomes = rolls.outcomes
    if command.outcome not in outcomes:
        raise Refusal(f"There is no such outcome: choose from {listing(outcomes, 'or')}.")
    context.needs_text("the reason")
    context.say(f"{first.name}'s roll is overruled: {outcomes[command.outcome].label}")
    context.say(f"it was a {rolls.outcome_of(first).label.lower()}")
    now = replace(first, outcome=command.outcome).without(*rolls.marks_of_the_outcome)
    rolls.amend(context, now, context.begin_amendment())


def _resized(
    rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: Adjust, roll: Roll
) -> Roll:
    """A pool keeps its dice. If it has grown more are thrown, and if it has shrunk the last go."""
    dice = context.throw_again(rolls.scoring(context.rules, roll.numbers), roll.dice, command.faces)
    context.command = replace(command, faces=dice[len(roll.dice) :])
    return replace(roll, dice=dice)


def adjust(rolls: GameRolls[T, R, C, F], context: RuleContext[T, R, C, F], command: Adjust) -> None:
    first, bonus = context.open_roll(command.who), command.bonus
    rolls = rolls.for_move(first.numbers.move)
    reason = one_line(context.text) if bonus else ""
    if bonus == first.bonus and reason in ("", first.reason):
        raise same_modifier(first)
    now = replace(first, modifier=first.modifier - first.bonus + bonus, bonus=bonus, reason=reason)
    if rolls.dice_count is None:
        now = _resized(rolls, context, command, now)
    now = rolls.adjusted(context, first, now)
    if now.outcome != first.outcome:
        now = now.without(*rolls.marks_of_the_outcome)
    context.say(f"{first.name}'s roll is now {rolls.result(context.rules, now)}")
    instead = f" in place of {first.bonus:+d}" if first.bonus not in (0, bonus) else ""
    context.say(f"{bonus:+d} for this roll{instead}")
    rolls.amend(context, now, context.begin_amendment())


def same_modifier(roll: Roll) -> Refusal:
    if not roll.bonus:
        return Refusal(f"{roll.name}'s roll has no modifier to remove.")
    return Refusal(f"{roll.name}'s roll has {roll.bonus:+d} already: give the whole modifier.")
