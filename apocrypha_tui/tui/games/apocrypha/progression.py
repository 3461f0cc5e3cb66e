"""The level-up form."""

from functools import partial

from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.games.apocrypha.state import Hero
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.flows.offers import filled, open_form, required
from apocrypha_tui.tui.games.apocrypha.keywords import modifier_in, rated, scope_fields, scope_words
from apocrypha_tui.tui.table.gm import GmTable


def level_up(table: GmTable, who: Hero) -> None:
    rules = table.bus.rules
    slots, least, most = rules.levelup.slots, rules.keywords.min, rules.keywords.max

    def is_split(values: Values, place: int) -> bool:
        return values[f"k{place}"] == "split"

    def splits(values: Values) -> int:
        return sum(is_split(values, place) for place in range(len(who.keywords)))

    def has_slot(values: Values, slot: int) -> bool:
        free = slot + splits(values) < slots and values.get(f"new{slot - 1}", True)
        return bool(free or values[f"new{slot}"])

    def slots_left(values: Values) -> str:
        used = splits(values) + sum(bool(values[f"new{slot}"]) for slot in range(slots))
        return f"{slots - used} of {slots} slots left"

    def build(values: Values) -> Command:
        words: list[str | Word] = []
        for place, keyword in enumerate(who.keywords):
            if values[f"k{place}"] != "keep":
                words += [values[f"k{place}"], quoted(keyword.name)]
            if is_split(values, place):
                a, b = (required(values, f"{h}{place}", "both halves").text for h in "ab")
                total = keyword.modifier + rules.levelup.split_bonus
                first = modifier_in(a) or min(total - (modifier_in(b) or least), most)
                words += ["into", rated(a, first), rated(b, max(min(total - first, most), least))]
        for slot in range(slots):
            if values[f"new{slot}"]:
                words += ["new", quoted(values[f"new{slot}"]), *scope_words(values, slot)]
        milestone = required(values, "milestone", "the milestone").text
        return command("levelup", quoted(who.name), *words, text=milestone)

    # A party usually grows together, for the same reason.
    earned = (e.text for e, undone in table.sight.log() if e.kind == "levelup" and not undone)
    shared = next(earned, "")
    question = "What has earned this level?"
    fields = [Field("milestone", "Milestone", question=question, usual=lambda _: shared)]
    for place, keyword in enumerate(who.keywords):
        options = ("keep", "deepen", "split") if keyword.modifier < most else ("keep", "split")
        label = f"{shorten(keyword.name, 36)} {keyword.modifier:+d}"
        fields.append(
            Field(f"k{place}", label, "", "Deepening is free. A split uses a slot.", options)
        )
        total = keyword.modifier + rules.levelup.split_bonus
        question = f"A phrase, and its modifier if you like. The halves share {total:+d}."
        fields += (
            Field(f"{half}{place}", label, "", question, when=partial(is_split, place=place))
            for half, label in (("a", "  into"), ("b", "  and"))
        )
    for slot in range(slots):
        question = f"It starts at {rules.levelup.new_modifier:+d} and uses a slot. Optional."
        when = partial(has_slot, slot=slot)
        fields.append(Field(f"new{slot}", "New keyword", "", question, when=when))
        fields += scope_fields(slot, filled(f"new{slot}"))
    open_form(table, f"{who.name}: level {who.level} → {who.level + 1}", fields, build, slots_left)
