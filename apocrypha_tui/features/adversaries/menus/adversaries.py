"""The menus of adversaries, the bestiary and encounters."""

from functools import partial

from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import FoeId
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.adversaries.rules.bestiary import (
    RemoveFromBestiary,
    SaveToBestiary,
    SummonFoe,
)
from apocrypha_tui.features.adversaries.rules.describing import foe_figures, foe_lines
from apocrypha_tui.features.adversaries.rules.encounters import (
    AddEncounter,
    RemoveEncounter,
    StartEncounter,
)
from apocrypha_tui.features.adversaries.rules.entering import (
    MANNERS,
    CopyFoe,
    DefeatFoe,
    EnterFoes,
    RemoveFoe,
    WithdrawFoe,
)
from apocrypha_tui.features.adversaries.rules.hurting import ByHand, HealFoe, HurtFoe
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.menus.gear import holding_choices
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import command_form, form_for, offer
from apocrypha_tui.ui.dialogs import (
    Block,
    Choice,
    Form,
    Heading,
    MarkdownText,
    Menu,
    Page,
    Paragraph,
    Step,
    confirm,
)
from apocrypha_tui.ui.fields import NO_YES, Answers, Field
from apocrypha_tui.ui.phrases import phrase

_ORDER = ("in_play", "waiting", "defeated")


def _summary(foe: Foe, rules: Rules) -> str:
    return "\n".join(filter(None, (foe.description, " · ".join(foe.details(rules)))))


def _form(gm: Gm, which: FoeId | None = None, *, waiting: bool = False) -> Form:
    foe = None if which is None else gm.foe(which)
    return gm.plugin.choices.foe_form(gm, foe, waiting=waiting).form()


def _key(gm: Gm, foe: Foe) -> str:
    """One that is out of play keeps its digit until another takes it, or else gets a spare one."""
    digit = gm.state.digits.of_foe(foe.id)
    return digit if foe.status == "in_play" else digit.strip()


def adversaries(gm: Gm) -> Menu:
    everyone = sorted(gm.table.foes, key=lambda foe: _ORDER.index(foe.status))
    choices = [
        Choice("Write one up, into play", partial(_form, gm), "n"),
        Choice("Prepare one, out of sight", partial(_form, gm, waiting=True), "p"),
        Choice("Take one from the bestiary", partial(bestiary, gm), "b"),
    ]
    if waiting := tuple(f.id for f in everyone if f.status == "waiting" and not f.beaten):
        choices.append(offer(gm, "Bring in all that wait", EnterFoes(foes=waiting), "e"))
        ready = ", ".join(each.name for each in gm.table.ready_encounters)
        choices.append(Choice("Encounters", partial(_encounters, gm), "c", shorten(ready, 40)))
    for foe in everyone:
        in_play = foe.status == "in_play"
        figures = foe_figures(foe, gm.rules) if in_play else foe.manner or foe.status
        choices.append(Choice(foe.name, partial(_manage, gm, foe.id), _key(gm, foe), figures))
    return Menu(gm.bus.game.foe_type.plural.capitalize(), choices)


def _manage(gm: Gm, which: FoeId) -> Menu:
    foe = gm.foe(which)
    if foe.status == "in_play":
        aim = partial(gm.selection.aim_at, which)
        choices = [
            Choice("Target it", aim, "t", preview=_summary(foe, gm.rules)),
            offer(gm, "Withdraw it, out of sight", WithdrawFoe(foe=which), "w"),
        ]
    else:
        choices = [offer(gm, "Bring it into play", EnterFoes(foes=(which,)), "p")]
    choices += _by_hand(gm, foe)
    if foe.status != "waiting":
        choices.append(Choice("Say how it is defeated", partial(defeat, gm, foe), "d"))
    choices += [
        Choice("Read its sheet and notes", partial(_read, gm, foe), "i"),
        Choice("Edit it", partial(_form, gm, which), "e"),
        *holding_choices(gm, Owner(foe=which)),
        *gm.plugin.choices.foe_choices(gm, foe),
        offer(gm, "Add an unhurt copy", CopyFoe(foe=which), "c"),
        Choice("Save it to the bestiary", partial(_save, gm, which), "b"),
        offer(gm, "Remove it from the campaign", RemoveFoe(foe=which), "x"),
    ]
    return Menu(foe.name, choices, foe_figures(foe, gm.rules))


def _by_hand(gm: Gm, foe: Foe) -> list[Choice]:
    def choice(label: str, title: str, kind: type[ByHand], key: str) -> Choice:
        own = gm.bus.game.rulebook.type_of(kind)
        form = partial(form_for, gm, title, own, start={"amount": 1}, given={"foe": foe.id})
        return offer(gm, label, own(foe=foe.id, amount=1), key, run=form)

    if not (track := foe.hurt_name(gm.rules)):
        return []
    return [
        choice(f"Add {track} by hand", f"Add {track} to {foe.name}", HurtFoe, "s"),
        choice("Heal it", f"Heal {foe.name}", HealFoe, "h"),
    ]


def defeat(gm: Gm, foe: Foe) -> Menu:
    choices = [
        offer(gm, manner.capitalize(), DefeatFoe(foe=foe.id, manner=manner), manner[0])
        for manner in MANNERS
    ]
    return Menu(f"How is {foe.name} defeated?", choices)


def _read(gm: Gm, foe: Foe) -> Page:
    headline, *details = foe_lines(foe, gm.rules)
    blocks: list[Block] = [Paragraph(phrase(headline, bold=True)), Paragraph()]
    if foe.description:
        blocks += Paragraph(phrase(foe.description, italic=True)), Paragraph()
    blocks += (Paragraph(phrase(line), term=phrase("-")) for line in details)
    if foe.notes:
        blocks += Paragraph(), Heading("GM notes"), MarkdownText(foe.notes)
    return Page(foe.name, lambda _: blocks)


def _save(gm: Gm, foe: FoeId) -> Step:
    if gm.why_not(SaveToBestiary(foe=foe)):
        overwrite = partial(gm.send, SaveToBestiary(foe=foe, replace=True))
        return confirm("The bestiary has one of that name", "Replace it", overwrite)
    return gm.send(SaveToBestiary(foe=foe))


def bestiary(gm: Gm) -> Menu:
    choices = [
        Choice(
            foe.name,
            partial(_summon, gm, foe),
            "",
            foe_figures(foe, gm.rules),
            _summary(foe, gm.rules),
        )
        for foe in gm.bus.services.bestiary.entries()
    ]
    choices.append(Choice("Remove one of your own entries…", partial(_discard, gm)))
    return Menu("Bestiary", choices, searchable=True)


def _summon(gm: Gm, entry: Foe) -> Form:
    return form_for(gm, entry.name, SummonFoe, given={"entry": entry.name})


def _discard(gm: Gm) -> Menu:
    def ask(name: str) -> Menu:
        remove = partial(gm.send, RemoveFromBestiary(entry=name))
        return confirm(f"Remove {name}?", "Remove it", remove, "This cannot be undone.")

    choices = [Choice(e.name, partial(ask, e.name)) for e in gm.bus.services.bestiary.entries()]
    return Menu("Remove from the bestiary", choices, searchable=True)


def _encounters(gm: Gm) -> Menu:
    ready = gm.table.ready_encounters
    choices = [offer(gm, f"Bring in {e.name}", StartEncounter(name=e.name)) for e in ready]
    choices.append(Choice("Name a group of those that wait", partial(_encounter_form, gm), "n"))
    if ready:
        forget = [offer(gm, each.name, RemoveEncounter(name=each.name)) for each in ready]
        choices.append(Choice("Break one up", lambda: Menu("Break up which?", forget), "x"))
    return Menu("Encounters", choices)


def _encounter_form(gm: Gm) -> Form:
    grouped = {foe for each in gm.table.ready_encounters for foe in each.foes}
    name = Field("Name", question="What do you call them together? The players never see it.")
    members = {
        foe.id: Field(foe.name, NO_YES[foe.id not in grouped], "Part of it?", NO_YES)
        for foe in gm.table.foes
        if foe.status == "waiting"
    }

    def build(answers: Answers) -> AddEncounter:
        foes = tuple(foe for foe, field in members.items() if answers.yes(field))
        return AddEncounter(name=answers.required(name, "the encounter's name"), foes=foes)

    return command_form(gm, "New encounter", [name, *members.values()], build)
