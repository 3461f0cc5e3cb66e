"""What Hope and Fear buy."""

from functools import partial

from apocrypha_tui.features.table.menus.offers import menu, offer, roll_pin
from apocrypha_tui.features.tracks.menus.corrections import track_form
from apocrypha_tui.features.tracks.rules.corrections import CorrectTrack
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.menus.amendments import (
    forgo_menu,
    narration,
    reroll_menu,
    rerolls,
)
from apocrypha_tui.games.apocrypha.menus.stress import (
    stress_command,
)
from apocrypha_tui.games.apocrypha.rules.abilities import UseAbility, Victim
from apocrypha_tui.games.apocrypha.rules.dice import DICE
from apocrypha_tui.games.apocrypha.rules.hope_and_fear import (
    Complicate,
    CorrectFear,
    CorrectHope,
    Declare,
    Interrupt,
)
from apocrypha_tui.games.apocrypha.rules.rolls import can_forgo
from apocrypha_tui.games.apocrypha.rules.state import (
    Ability,
    Adversary,
    Hero,
    Keyword,
)
from apocrypha_tui.games.apocrypha.rules.stress import Soothe
from apocrypha_tui.games.apocrypha.views import reroll_chances, selected_keyword, why_no_reroll
from apocrypha_tui.ui.actions import Opportunity
from apocrypha_tui.ui.dialogs import Choice, Menu, nothing

_STORY = "Tell it (optional):"


def _correction(gm: ApocryphaActor, kind: type[CorrectTrack], who: Hero | None = None) -> Choice:
    title = f"Correct the {kind.track.title()}"
    return Choice(title, partial(track_form, gm, title, kind, who), "=")


def _soothing(actor: ApocryphaActor, who: Hero) -> list[Choice]:
    price, ask = f"{actor.rules.hope.soothe} Hope", narration(actor, _STORY)
    return [
        offer(
            actor,
            f"Clear light stress on {k.name}",
            Soothe(who=who.id, keyword=k.id),
            price=price,
            ask=ask,
        )
        for k in who.keywords
        if k.light
    ]


def _declaration(actor: ApocryphaActor, who: Hero) -> Choice:
    # From a seat the rule only files a request, and its receipt would not say who pays when.
    consent = None if actor.is_gm else "The GM is asked first. You pay only if the answer is yes."
    label, price = "Declare something true", f"{actor.rules.hope.declare} Hope"
    return offer(
        actor, label, Declare(who=who.id), "d", price, ask="What is true?", preview=consent
    )


def hope(actor: ApocryphaActor) -> Menu:
    """A player's begins with the same three choices, so that their numbers never move."""
    who, prices, rolled = actor.who, actor.rules.hope, actor.state.open_roll
    declare, soothe = _declaration(actor, who), _soothing(actor, who)
    again = roll_pin(actor, partial(hope, actor)).choices(rerolls(actor))
    if not actor.is_gm:
        choices = [declare, *again, *soothe]
        return menu(actor, "Spend Hope", choices, f"you have {who.hope}")
    unstressed = Choice(
        "Clear light stress", nothing, " ", f"{prices.soothe} Hope", why_not="There is none."
    )
    choices = [
        *(again if rolled else ()),
        *(soothe or [unstressed]),
        declare,
        _correction(actor, CorrectHope, who),
    ]
    return menu(actor, f"{who.name}'s Hope", choices, f"{who.hope} of {prices.max}")


def opportunities(player: ApocryphaActor) -> list[Opportunity]:
    state, found = player.state, []
    roll = state.open_roll
    if roll and not why_no_reroll(state, roll):
        odds = (f"{die.title()} die {reroll_chances(state, roll, die).success}" for die in DICE)
        about = f"for {player.rules.hope.reroll} Hope: {', '.join(odds)} to succeed"
        found.append(Opportunity("Reroll", partial(reroll_menu, player), about, of_roll=True))
    if roll and can_forgo(roll):
        forgo, about = partial(forgo_menu, player), "for information or position"
        found.append(Opportunity("Forgo the Hope", forgo, about, of_roll=True))
    if player.who.hope:
        found.append(Opportunity("Spend Hope", partial(hope, player)))
    return found


def fear(gm: ApocryphaActor) -> Menu:
    prices, held, who = gm.rules.fear, gm.table.fear, gm.state.who
    choices = []
    if who and (keyword := selected_keyword(gm.state, who)):
        on, light, deep = (
            f"{who.name}'s {keyword.name}",
            stress_command(gm, "light"),
            stress_command(gm, "deep"),
        )
        source = "What is its source?"
        choices += [
            offer(gm, f"Light stress on {on}", light, "s", f"{prices.light} Fear", ask=_STORY),
            offer(gm, f"Deep stress on {on}", deep, "S", f"{prices.deep} Fear", ask=source),
        ]
    ask = "What happens?"
    choices += [
        offer(gm, "A complication", Complicate(), "c", f"{prices.complicate} Fear", ask=ask),
        offer(gm, "A threat interrupts", Interrupt(), "i", f"{prices.interrupt} Fear", ask=ask),
    ]
    choices += (
        _ability(gm, foe, ability)
        for foe in gm.table.foes
        if foe.status == "in_play"
        for ability in foe.abilities
    )
    choices.append(_correction(gm, CorrectFear))
    return Menu("Fear", choices, f"{held} of {prices.max}")


def _ability(gm: ApocryphaActor, foe: Adversary, ability: Ability) -> Choice:
    label, price, held = f"{foe.name}: {ability.name}", f"{ability.cost} Fear", gm.table.fear
    if ability.does not in ("light", "deep"):
        use = UseAbility(foe=foe.id, ability=ability.id)
        return offer(gm, label, use, price=price, preview=ability.effect or None, ask=_STORY)
    short = (
        f"{ability.name} costs {price} and the pool holds {held}." if held < ability.cost else ""
    )
    choose = partial(_victims, gm, foe, ability)
    return Choice(label, choose, price=price, preview=ability.effect, why_not=short)


def _use(foe: Adversary, ability: Ability, first: Victim, *others: Victim) -> UseAbility:
    return UseAbility(
        foe=foe.id, ability=ability.id, who=first.who, keyword=first.keyword, others=others
    )


def _victims(gm: ApocryphaActor, foe: Adversary, ability: Ability, *picked: Victim) -> Menu:
    """Every keyword in the party, the selected character's first. It is asked for each blow."""
    chosen, state = gm.who, gm.state
    blows = ability.blows(len(state.party))

    def choice(who: Hero, keyword: Keyword) -> Choice:
        victims = *picked, Victim(who=who.id, keyword=keyword.id)
        label, price = f"{who.name}: {keyword.name}", f"{keyword.effective(state.rules):+d}"
        last = offer(gm, label, _use(foe, ability, *victims), price=price, ask=_STORY)
        if len(victims) == blows:
            return last
        onward = partial(_victims, gm, foe, ability, *victims)
        return Choice(label, onward, price=price, preview=last.preview, why_not=last.why_not)

    party = sorted(state.party, key=lambda c: c.id != chosen.id)
    choices = [choice(who, keyword) for who in party for keyword in who.keywords]
    if picked:
        choices.append(offer(gm, "No more", _use(foe, ability, *picked), "n", ask=_STORY))
    keyword = selected_keyword(state, chosen)
    selected = chosen.keywords.index(keyword) if keyword else None
    caption = f"{len(picked) + 1} of {blows}" if blows > 1 else ""
    return Menu(f"{ability.name}: {ability.does} stress on", choices, caption, selected=selected)
