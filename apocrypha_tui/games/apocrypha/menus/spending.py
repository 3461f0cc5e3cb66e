"""Stress, and what Hope and Fear buy."""

from functools import partial

from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.table.menus.offers import ask_text, menu, offer
from apocrypha_tui.features.table.menus.pins import roll_pin
from apocrypha_tui.features.tracks.menus.corrections import track_form
from apocrypha_tui.features.tracks.rules.corrections import CorrectTrack
from apocrypha_tui.games.apocrypha.actor import ApocryphaActor
from apocrypha_tui.games.apocrypha.menus.amendments import narration, rerolls
from apocrypha_tui.games.apocrypha.roll_views import selected_keyword
from apocrypha_tui.games.apocrypha.rules.abilities import UseAbility, Victim
from apocrypha_tui.games.apocrypha.rules.pack import Depth
from apocrypha_tui.games.apocrypha.rules.pools import (
    Complicate,
    CorrectFear,
    CorrectHope,
    Declare,
    Interrupt,
)
from apocrypha_tui.games.apocrypha.rules.state import Ability, Adversary, Hero, Keyword
from apocrypha_tui.games.apocrypha.rules.stress import Montage, Resolve, Rest, Soothe, StressKeyword
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step, nothing
from apocrypha_tui.ui.phrases import Hint, NotYet

_STORY = "Tell it (optional):"


def _keyword(gm: ApocryphaActor) -> Keyword:
    if keyword := selected_keyword(gm.state, gm.who):
        return keyword
    raise NotYet("Stress sits on a keyword", Hint(Common.NEXT_ROW, "selects one"))


def _stress(gm: ApocryphaActor, depth: Depth, *, free: bool = False) -> StressKeyword:
    return StressKeyword(who=gm.who.id, keyword=_keyword(gm).id, depth=depth, free=free)


def stress(gm: ApocryphaActor) -> Step:
    return gm.send(_stress(gm, "light"))


def free_stress(gm: ApocryphaActor) -> Step:
    return gm.send(_stress(gm, "light", free=True))


def deep_stress(gm: ApocryphaActor, *, free: bool = False) -> Question:
    question = f"Source of deep stress on {shorten(_keyword(gm).name, 20)}:"
    return ask_text(gm, question, _stress(gm, "deep", free=free))


def free_deep_stress(gm: ApocryphaActor) -> Question:
    return deep_stress(gm, free=True)


def clear(gm: ApocryphaActor) -> Step:
    return gm.send(Soothe(who=gm.who.id, keyword=_keyword(gm).id))


def resolve(gm: ApocryphaActor) -> Question:
    return ask_text(gm, "How was it resolved?", Resolve(who=gm.who.id, keyword=_keyword(gm).id))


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


def fear(gm: ApocryphaActor) -> Menu:
    prices, held, who = gm.rules.fear, gm.table.fear, gm.state.who
    choices = []
    if who and (keyword := selected_keyword(gm.state, who)):
        on, light, deep = f"{who.name}'s {keyword.name}", _stress(gm, "light"), _stress(gm, "deep")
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


def rest(gm: ApocryphaActor) -> Menu:
    choices = [
        offer(gm, "The party rests", Rest(), "r"),
        offer(gm, f"Only {gm.who.name} rests", Rest(who=(gm.who.id,)), "o"),
        offer(gm, "A montage", Montage(), "m", ask="How does the time pass? (optional)"),
    ]
    return Menu("Rest", choices)
