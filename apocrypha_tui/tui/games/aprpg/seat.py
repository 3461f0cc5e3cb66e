"""APRPG from a player's seat, and on the big screen."""

from functools import partial
from typing import TYPE_CHECKING

from apocrypha_tui.engine.command import quoted
from apocrypha_tui.engine.public import SeenFoe
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.engine.text import listing
from apocrypha_tui.games.aprpg.rules import AprpgRules
from apocrypha_tui.games.aprpg.state import Adventurer, AprpgTable, may_pick
from apocrypha_tui.tui.cells import Row, size, text
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.games.aprpg.panes import PRESENTER, View, selected
from apocrypha_tui.tui.keymap import group
from apocrypha_tui.tui.players.kit import Kit, Offer, Words

if TYPE_CHECKING:
    from apocrypha_tui.tui.players.seat import SeatScreen

_ASKS = "asks the GM"
_OPTIONS = {
    "vicious": "deal more Harm",
    "guard": "take less Harm",
    "advantage": "a bonus to your next attack",
    "force": "put the enemy where you want it",
}


def _enemies(sight: View) -> list[SeenFoe]:
    return [foe for foe in sight.seen_foes or () if not foe.defeated]


def _aimed_at(sight: View) -> SeenFoe | None:
    return next((foe for foe in _enemies(sight) if foe.id == sight.cursor.target), None)


def _waiting(sight: View) -> str:
    names = [who.name for who in PRESENTER.must_grow(sight)]
    return f"Play waits for a level-up: {listing(names)}" if names else ""


def target(seat: "SeatScreen") -> None:
    if not (enemies := _enemies(seat.sight)):
        raise Refusal("No enemy is in play: r makes a plain roll.")
    aim = partial(setattr, seat.cursor, "target")
    items = [Item(foe.name, partial(aim, foe.id), foe.details[0]) for foe in enemies]
    seat.desk.open(
        Menu("Attack", [*items, Item("Nobody: a plain roll", partial(aim, None), key="0")])
    )


def _options(sight: View) -> list[Offer]:
    roll = sight.table.open_roll
    if not (roll and may_pick(roll)):
        return []
    return [
        *(Offer(f"{name.title()}: {does}", ("pick", name)) for name, does in _OPTIONS.items()),
        *(
            Offer(f"Reveal: a bonus for {ally.name}", ("pick reveal", quoted(ally.name)))
            for ally in sight.party
            if ally.id != sight.who.id
        ),
    ]


def amend(seat: "SeatScreen") -> None:
    sight, name = seat.sight, seat.name
    luck, wound = sight.rules.luck, sight.table.open_wound
    offers = [
        *_options(sight),
        Offer(f"Luck: make the roll a {luck.total}", ("luck", name, "roll"), f"{luck.cost} Luck"),
    ]
    if wound and wound.who == sight.who.id:
        offers.append(Offer("Luck: cancel the wound", ("luck", name, "wound"), f"{luck.cost} Luck"))
        if any(c.kind == "physical" for c in wound.conditions):
            offers.append(Offer("Mark Stress in place of the Condition", ("endure", name), _ASKS))
        if sight.who.unstable:
            label, words = "Mark Stress in place of Unstable", ("endure", name, "unstable")
            offers.append(Offer(label, words, _ASKS, ask="How much Stress?"))
    seat.offer("Your roll or wound", [*offers, *_raises(seat)], f"{sight.who.luck} Luck left")


def _raises(seat: "SeatScreen") -> list[Offer]:
    return [
        Offer(
            f"Raise the roll with {a.name}",
            ("invoke", seat.name, quoted(a.name), "raise"),
            _ASKS,
            tell="How does it help?",
        )
        for a in seat.sight.who.aspects
    ]


def invoke(seat: "SeatScreen") -> None:
    if not (aspects := seat.sight.who.aspects):
        raise Refusal("You have no Aspects: ask the GM to add them.")
    offers = (
        Offer(a.title, ("invoke", seat.name, quoted(a.name)), a.kind, a.description, tell="How?")
        for a in aspects
    )
    roll = seat.sight.table.open_roll
    raises = _raises(seat) if roll and roll.who == seat.sight.who.id else []
    seat.offer("Invoke an Aspect", [*raises, *offers])


def level_up(seat: "SeatScreen") -> None:
    sight, advance = seat.sight, ("advance", seat.name)
    who, gains = sight.who, sight.rules.advance
    offers = [
        *(
            Offer(f"Raise {s.name}", (*advance, "skill", quoted(s.name)))
            for s in sight.table.skills
        ),
        Offer("Gain a Trait", (*advance, "trait"), ask="The new Trait:"),
        *(
            Offer(f"Improve {a.name}", (*advance, "improve", quoted(a.name)))
            for a in who.aspects
            if a.kind == "trait"
        ),
        *(
            Offer(f"{how.title()} {c.name}", (*advance, how, quoted(c.name)))
            for c in who.conditions
            for how in ("lessen", "remove")
        ),
        Offer(f"Heal {gains.heal} Harm", (*advance, "heal")),
        Offer(f"Remove {gains.calm} Stress", (*advance, "calm")),
        Offer("Stabilize", (*advance, "stabilize")),
    ]
    seat.offer("Level up: choose one", offers)


class AprpgKit(Kit[AprpgTable, AprpgRules, Adventurer]):
    actions = group(
        "Playing",
        "tui.games.aprpg.seat",
        ("target", "t", "*target", "Choose the enemy that your rolls attack"),
        ("amend", "e l", "*amend", "Amend your open roll or wound: Luck, an option, an Aspect"),
        ("invoke", "I", "invoke", "Invoke an Aspect, to raise your roll or for the log"),
        ("level_up", "g", "level up", "Choose your level-up"),
    )
    dice = (("", "title"), ("", "title"))

    def roll(self, sight: View) -> Words:
        using = (quoted(sight.who.name), quoted(selected(sight).name))
        foe = _aimed_at(sight)
        return ("attack", *using, "at", quoted(foe.name)) if foe else ("roll", *using)

    def call(self, sight: View) -> str:
        if waiting := _waiting(sight):
            return waiting
        if not (combat := sight.table.combat):
            return ""
        order = ("✓" * (c.id in combat.acted) + c.name for c in sight.table.fighters)
        return f"Round {combat.round}: {' → '.join(order)}"

    def advice(self, sight: View) -> str:
        if sight.who.level_up_pending(sight.rules):
            return "You have levelled up! g chooses what you gain."
        if waiting := _waiting(sight):
            return waiting
        wound = sight.table.open_wound
        if (
            wound
            and wound.who == sight.who.id
            and not wound.cancelled
            and not sight.table.open_roll
        ):
            return "You are wounded. e can spend Luck on it, until the next action."
        if foe := _aimed_at(sight):
            return f"↑↓ chooses a skill, and r attacks {foe.name}. t changes that."
        attack = " t chooses an enemy to attack." * bool(_enemies(sight))
        return f"↑↓ chooses a skill, and r rolls.{attack}"

    def verdict(self, roll: Roll) -> str:
        return "by Luck" if "luck" in roll.marks else "raised" if "raise" in roll.marks else ""

    def card(self, sight: View, width: int) -> list[Row]:
        # The tracks without their last word, and on a narrow card without their boxes too.
        tracks = [row[:-1] for row in PRESENTER.meters(sight, width).rows]
        if max(map(size, tracks)) > width:
            tracks = [(row[0], (row[-1][0], row[1][1])) for row in tracks]
        return [*tracks, *(text(f" {c.name}", "bad") for c in sight.who.conditions)]


KIT = AprpgKit()
