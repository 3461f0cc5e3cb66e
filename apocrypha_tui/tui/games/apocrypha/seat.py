"""Apocrypha from a player's seat, and on the big screen."""

from typing import TYPE_CHECKING

from apocrypha_tui.engine.command import quoted
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.games.apocrypha.rules import ApocryphaRules
from apocrypha_tui.games.apocrypha.state import ApocryphaTable, Hero
from apocrypha_tui.tui.cells import Row, pips, spread, text
from apocrypha_tui.tui.games.apocrypha.panes import PRESENTER, View, reroll_chance, selected
from apocrypha_tui.tui.keymap import group
from apocrypha_tui.tui.players.kit import Kit, Offer, Words

if TYPE_CHECKING:
    from apocrypha_tui.tui.players.seat import SeatScreen


def _rerolls(sight: View) -> list[Offer]:
    roll, price = sight.table.open_roll, f"{sight.rules.hope.reroll} Hope"
    return [
        Offer(
            f"Reroll the {die.title()} die",
            ("reroll", die),
            price,
            f"{reroll_chance(sight, roll, die)} to succeed. The new result stands." if roll else "",
        )
        for die in ("hope", "fear")
    ]


def amend(seat: "SeatScreen") -> None:
    rerolls = _rerolls(seat.sight)
    real = [o._replace(label=f"{o.label}, with a real die", ask="Its face:") for o in rerolls]
    about = "Trade the Hope of a failure with Hope for information or position."
    seat.offer("Your roll", [*rerolls, Offer("Forgo the Hope", ("forgo",), "", about), *real])


def hope(seat: "SeatScreen") -> None:
    sight = seat.sight
    prices = sight.rules.hope
    declare = Offer(
        "Declare something true",
        ("declare", seat.name),
        f"{prices.declare} Hope",
        "The GM is asked first. You pay only if the answer is yes.",
        tell="What is true?",
    )
    soothe = [
        Offer(
            f"Clear light stress on {keyword.name}",
            ("soothe", seat.name, quoted(keyword.name)),
            f"{prices.soothe} Hope",
            "Say how you recover. Deep stress is for the GM to resolve.",
        )
        for keyword in sight.who.keywords
        if keyword.light
    ]
    seat.offer("Spend Hope", [declare, *_rerolls(sight), *soothe], f"you have {sight.who.hope}")


class ApocryphaKit(Kit[ApocryphaTable, ApocryphaRules, Hero]):
    actions = group(
        "Playing",
        "tui.games.apocrypha.seat",
        ("amend", "e", "*reroll", "Reroll a die of your open roll, or forgo its Hope"),
        ("hope", "h", "*Hope", "Spend Hope: declare something, reroll, clear light stress"),
    )
    dice = (("Hope", "hope"), ("Fear", "fear"))

    def roll(self, sight: View) -> Words:
        keyword = selected(sight)
        return ("roll", quoted(sight.who.name), *([quoted(keyword.name)] if keyword else []))

    def call(self, sight: View) -> str:
        if not (call := sight.table.call):
            return ""
        at = "".join(f", at {f.name}" for f in sight.seen_foes or () if f.id == call.target)
        stakes = f" — {call.stakes}" * bool(call.stakes)
        return f"The GM calls for a roll against {call.difficulty}{at}{stakes}"

    def advice(self, sight: View) -> str:
        if call := sight.table.call:
            return f"Against {call.difficulty}: ↑↓ chooses a keyword, and r rolls."
        return "Say what you do. You can roll once the GM declares a difficulty."

    def verdict(self, roll: Roll) -> str:
        return f"against {roll.difficulty}"

    def card(self, sight: View, width: int) -> list[Row]:
        who, rules = sight.who, sight.rules
        rows = [((" Hope ", "dim"), *PRESENTER.roster(sight, who)[1])]
        # Stressed keywords first: they are what a short card must not leave out.
        for keyword in sorted(who.keywords, key=lambda k: -k.load(rules)):
            role = "bad" if keyword.deep else "mixed" if keyword.light else "dim"
            now = f" {keyword.effective(rules):+d}{'!' if keyword.load(rules) else ' '}"
            rows.append(spread(text(f" {keyword.name}", role), text(now, role), width))
        return rows

    def pool(self, sight: View, width: int) -> Row:
        fear, most = sight.table.fear, sight.rules.fear.max
        room = width - 14
        each = room // max(most, 1)
        meter = pips(fear, most, "fear", "█░", room)
        if each > 1:
            meter = tuple(("".join(c * (each - 1) + " " for c in marks), r) for marks, r in meter)
        return ((" Fear ", "fear bold"), *meter, (f" {fear}/{most}", "fear bold"))


KIT = ApocryphaKit()
