"""The adversary form, and stress by hand."""

from functools import partial

from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.games.apocrypha.characters import RATED
from apocrypha_tui.games.apocrypha.rules import TIERS
from apocrypha_tui.games.apocrypha.state import Ability, Adversary
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.dialogs.menu import Item
from apocrypha_tui.tui.flows.foes import closing_fields, closing_words
from apocrypha_tui.tui.flows.offers import filled, labelled, offer, open_form, required
from apocrypha_tui.tui.games.apocrypha.keywords import rated
from apocrypha_tui.tui.table.gm import GmTable

_DOES = ("story", "light", "deep", "heal", "summon")
_SPARE_FIELDS = 8


def aims(table: GmTable, foe: Adversary) -> list[tuple[str, str]]:
    pooled = table.bus.rules.tiers[foe.tier].pooled
    return [] if pooled else [(k.name, f"{k.effective:+d}") for k in foe.keywords]


def by_hand(table: GmTable, foe: Adversary) -> list[Item]:
    parts = ["first with room", *(part for part, _ in aims(table, foe))]

    def ask(verb: str) -> None:
        def build(values: Values) -> Command:
            on = [quoted(values["on"])] if values["on"] in parts[1:] else []
            return command("foe", verb, quoted(foe.name), quoted(values["amount"]), *on)

        fields = [
            Field("amount", "How much", "1"),
            Field("on", "Keyword", options=parts, when=lambda _: parts[1:]),
        ]
        open_form(table, f"{verb.title()} {foe.name}", fields, build)

    return [
        offer(table, label, ("foe", verb, quoted(foe.name), 1), verb[0], run=partial(ask, verb))
        for label, verb in (("Add stress by hand", "stress"), ("Heal it", "heal"))
    ]


def _ability_fields(place: int, ability: Ability | None) -> list[Field]:
    name, known = f"ability{place}", ability or Ability(name="?")

    question = "Its name. Leave it empty to go on."
    kinds = "Story only, light or deep stress on a character, heal itself, summon minions."
    parts = (
        ("cost", "costs", known.cost, "How much Fear?", (), _DOES),
        ("does", "does", known.does, kinds, _DOES, _DOES),
        ("minion", "minion", known.minion, "One prepared, or in the bestiary.", (), ["summon"]),
        ("amount", "amount", known.amount, "How much, or how many?", (), ["heal", "summon"]),
        ("effect", "effect", known.effect, "What does it look like? Optional.", (), _DOES),
    )

    def shown(values: Values, kinds: tuple[str, ...]) -> object:
        return values[name] and values[f"does{place}"] in kinds

    first = ability.name if ability else ""
    return [
        Field(name, "Fear ability", first, question, when=partial(_next, kind="ability", at=place))
    ] + [
        Field(
            f"{key}{place}",
            f"  {label}",
            str(value),
            ask,
            options,
            when=partial(shown, kinds=(*on,)),
        )
        for key, label, value, ask, options, on in parts
    ]


def _next(values: Values, kind: str, at: int) -> object:
    """One empty field is shown after those that are filled in."""
    return values[f"{kind}{at}"] or filled(f"{kind}{at - 1}")(values)


def _ability_words(values: Values, place: int) -> list[str | Word]:
    does = values[f"does{place}"]
    words: list[str | Word] = ["ability", quoted(values[f"ability{place}"])]
    words += [quoted(values[f"cost{place}"]), does * (does != "story")]
    if does == "summon":
        words.append(required(values, f"minion{place}", "the minion"))
    if values[f"amount{place}"]:
        words.append(quoted(values[f"amount{place}"]))
    return words + labelled(values, place, "effect")


def form(table: GmTable, foe: Adversary | None, waiting: bool) -> None:
    tiers = table.bus.rules.tiers
    keywords = [f"{k.name} {k.modifier:+d}" for k in foe.keywords] if foe else []
    keywords += [""] * _SPARE_FIELDS
    abilities = [*(foe.abilities if foe else ()), *[None] * _SPARE_FIELDS]

    def advice(values: Values) -> str:
        tier = tiers[values["tier"]]
        spans = (tier.difficulty, tier.threshold, tier.keywords, tier.abilities)
        return "vs {}, threshold {}, {} keywords, {} abilities".format(
            *(f"{least}-{most}" for least, most in spans)
        )

    def build(values: Values) -> Command:
        name, tier = required(values, "name", "the name"), tiers[values["tier"]]
        typed = [values[f"keyword{place}"] for place in range(len(keywords))]
        given = [rated(keyword, tier.modifier[0]) for keyword in typed if keyword]
        named = [place for place in range(len(abilities)) if values[f"ability{place}"]]
        words: list[str | int | Word] = [*given, "vs", values["vs"]]
        words += ["threshold", quoted(values["threshold"])]
        words += (word for place in named for word in _ability_words(values, place))
        words += closing_words(values, foe)
        if foe is None:
            return command("foe add", name, values["tier"], *words)
        kept = {values[f"ability{place}"] for place in named}
        kept |= {match["name"] for word in given if (match := RATED.fullmatch(word.text))}
        gone = [part.name for part in foe.keywords + foe.abilities if part.name not in kept]
        return command(
            *("foe edit", quoted(foe.name), "name", name, "tier", values["tier"]),
            *(word for part in gone for word in ("drop", quoted(part))),
            *words,
            text=values["reason"],
        )

    def number(name: str, label: str, question: str) -> Field:
        def lowest(values: Values) -> object:
            return getattr(tiers[values["tier"]], label.lower())[0]

        return Field(name, label, str(getattr(foe, label.lower(), "")), question, usual=lowest)

    fields = [
        Field("name", "Name", foe.name if foe else "", "What do the players call it?"),
        Field("tier", "Tier", foe.tier if foe else "", "Its usual ranges are in the frame.", TIERS),
        number("vs", "Difficulty", "What must a roll at it reach?"),
        number("threshold", "Threshold", "How much stress defeats it?"),
    ]
    question = "A phrase and its modifier, such as Knows Every Debt +2. Leave it empty to go on."
    fields += (
        Field(f"keyword{i}", "Keyword", typed, question, when=partial(_next, kind="keyword", at=i))
        for i, typed in enumerate(keywords)
    )
    fields += (f for place, known in enumerate(abilities) for f in _ability_fields(place, known))
    fields += closing_fields(foe, waiting=waiting)
    open_form(table, f"Edit {foe.name}" if foe else "An adversary", fields, build, advice)
