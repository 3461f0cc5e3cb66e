"""The adversary menu and the bestiary."""

from functools import partial

from apocrypha_tui.core.ids import FoeId
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.adversaries.menus.encounters import encounters
from apocrypha_tui.features.adversaries.menus.fields import PlacingFields
from apocrypha_tui.features.adversaries.rules.commands import (
    MANNERS,
    CopyFoe,
    DefeatFoe,
    EnterFoes,
    RemoveFoe,
    RemoveFromBestiary,
    SaveToBestiary,
    SummonFoe,
    WithdrawFoe,
)
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.table.menus.gm import Gm
from apocrypha_tui.features.table.menus.offers import command_form, offer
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
from apocrypha_tui.ui.fields import Answers
from apocrypha_tui.ui.phrases import phrase

_ORDER = ("in_play", "waiting", "defeated")


def _figures(gm: Gm, foe: Foe) -> str:
    return gm.bus.game.foe_figures(foe, gm.rules)


def _summary(gm: Gm, foe: Foe) -> str:
    details = " · ".join(gm.bus.game.foe_details(foe, gm.rules))
    return "\n".join(filter(None, (foe.description, details)))


def _key(gm: Gm, foe: Foe) -> str:
    """One that is out of play keeps its digit until another takes it, or else gets a spare one."""
    digit = gm.state.digits.of_foe(foe.id)
    return digit if foe.status == "in_play" else digit.strip()


def adversaries(gm: Gm) -> Menu:
    everyone = sorted(gm.table.foes, key=lambda foe: _ORDER.index(foe.status))
    write_up = partial(gm.plugin.choices.foe_form, gm, None)
    choices = [
        Choice("Write one up, into play", partial(write_up, False), "n"),
        Choice("Prepare one, out of sight", partial(write_up, True), "p"),
        Choice("Take one from the bestiary", partial(bestiary, gm), "b"),
    ]
    if waiting := tuple(f.id for f in everyone if f.status == "waiting" and not f.beaten):
        choices.append(offer(gm, "Bring in all that wait", EnterFoes(foes=waiting), "e"))
        ready = ", ".join(each.name for each in gm.table.ready_encounters)
        choices.append(Choice("Encounters", partial(encounters, gm), "c", shorten(ready, 40)))
    for foe in everyone:
        figures = _figures(gm, foe) if foe.status == "in_play" else foe.manner or foe.status
        choices.append(Choice(foe.name, partial(_manage, gm, foe.id), _key(gm, foe), figures))
    return Menu(gm.plugin.views.foes_title, choices)


def _manage(gm: Gm, which: FoeId) -> Menu:
    foe, game = gm.foe(which), gm.plugin.choices
    if foe.status == "in_play":
        aim = partial(gm.selection.aim_at, which)
        choices = [
            Choice("Target it", aim, "t", preview=_summary(gm, foe)),
            offer(gm, "Withdraw it, out of sight", WithdrawFoe(foe=which), "w"),
        ]
    else:
        choices = [offer(gm, "Bring it into play", EnterFoes(foes=(which,)), "p")]
    choices += game.foe_choices(gm, foe)
    if foe.status != "waiting":
        choices.append(Choice("Say how it is defeated", partial(defeat, gm, foe), "d"))
    choices += [
        Choice("Read its sheet and notes", partial(_read, gm, foe), "i"),
        Choice("Edit it", partial(game.foe_form, gm, foe, False), "e"),
        offer(gm, "Add an unhurt copy", CopyFoe(foe=which), "c"),
        Choice("Save it to the bestiary", partial(_save, gm, which), "b"),
        offer(gm, "Remove it from the campaign", RemoveFoe(foe=which), "x"),
    ]
    return Menu(foe.name, choices, _figures(gm, foe))


def defeat(gm: Gm, foe: Foe) -> Menu:
    choices = [
        offer(gm, manner.capitalize(), DefeatFoe(foe=foe.id, manner=manner), manner[0])
        for manner in MANNERS
    ]
    return Menu(f"How is {foe.name} defeated?", choices)


def _read(gm: Gm, foe: Foe) -> Page:
    headline, *details = gm.bus.game.foe_lines(foe, gm.rules)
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
        Choice(foe.name, partial(_summon, gm, foe), "", _figures(gm, foe), _summary(gm, foe))
        for foe in gm.bus.services.bestiary.entries()
    ]
    choices.append(Choice("Remove one of your own entries…", partial(_discard, gm)))
    return Menu("Bestiary", choices, searchable=True)


def _summon(gm: Gm, entry: Foe) -> Form:
    placing = PlacingFields(waiting=False)

    def build(answers: Answers) -> SummonFoe:
        count, waiting = placing.count(answers), placing.waiting(answers)
        return SummonFoe(entry=entry.name, count=count, waiting=waiting)

    return command_form(gm, entry.name, placing.fields, build)


def _discard(gm: Gm) -> Menu:
    def ask(name: str) -> Menu:
        remove = partial(gm.send, RemoveFromBestiary(entry=name))
        return confirm(f"Remove {name}?", "Remove it", remove, "This cannot be undone.")

    choices = [Choice(e.name, partial(ask, e.name)) for e in gm.bus.services.bestiary.entries()]
    return Menu("Remove from the bestiary", choices, searchable=True)
