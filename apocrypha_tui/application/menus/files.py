"""Import, export, the chronicle and the house rules file. `exchange` is loaded on first use."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from apocrypha_tui.application.file_dialogs import in_the_way, report_page
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.features.table.menus.offers import ask_path
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.dialogs import (
    Choice,
    Menu,
    Paragraph,
    Question,
    Step,
    nothing,
)
from apocrypha_tui.ui.events import Changed
from apocrypha_tui.ui.phrases import Hint, Span


def import_files(gm: GmController) -> Question:
    return ask_path("Import a folder or file:", partial(_import, gm))


def _import(gm: GmController, path: Path, *, replace: bool = False, keep: bool = False) -> Step:
    from apocrypha_tui.exchange.importing.clashes import NamesTaken
    from apocrypha_tui.exchange.importing.importer import import_paths

    try:
        report = import_paths(gm.campaign, gm.plugin.exchange(), [path], replace=replace, keep=keep)
    except NamesTaken as taken:
        about, again = f"The files differ on {taken.names}.", partial(_import, gm, path)
        choices = [
            Choice("Bring in only what is new", partial(again, keep=True), "o", preview=about),
            Choice("Take the files' version", partial(again, replace=True), "r", preview=about),
            Choice("Import nothing", nothing, "n", preview=about),
        ]
        return Menu("Some names are already here", choices)
    gm.events.publish(Changed(log_to_end=True))
    gm.show_notices()
    undo = Span("Back at the table,"), Hint(Common.UNDO, "undoes all of it.")
    return report_page("Import", report, Paragraph(), Paragraph(undo))


def export_files(gm: GmController) -> Menu:
    def ask(*, players: bool) -> Question:
        usual = f"{gm.campaign.folder.path.name}-{'players' if players else 'export'}"
        return ask_path("Export to the folder:", partial(_export, gm, players=players), usual)

    seen = "Only what they have seen at the table."
    choices = [
        Choice("For the GM", partial(ask, players=False), "g", preview="With every secret."),
        Choice("For the players", partial(ask, players=True), "p", preview=seen),
    ]
    return Menu("Export as Markdown", choices)


def _export(gm: GmController, path: Path, *, players: bool, force: bool = False) -> Step:
    from apocrypha_tui.exchange.exporting.exporter import export_campaign
    from apocrypha_tui.exchange.exporting.folder import InTheWay

    try:
        report, unreadable = export_campaign(
            gm.campaign.folder, gm.plugin.exchange(), path.absolute(), players=players, force=force
        )
    except InTheWay as files:
        about = f"Edited, or not written by this campaign's export: {files.names}."
        overwrite = partial(_export, gm, path, players=players, force=True)
        return in_the_way("Other files are in the way", "Export nothing", "them", overwrite, about)
    return report_page("Export", [*report, *_warnings(unreadable)])


def chronicle(gm: GmController) -> Menu:
    def choice(label: str, key: str, session: int | None) -> Choice:
        part = f"session-{session}" if session else "chronicle"
        usual = f"{gm.campaign.folder.path.name}-{part}.html"
        write = partial(_write_chronicle, gm, session=session)
        about = (
            "With its log, and the sheets as it left them." if session else "Session by session."
        )
        ask = partial(ask_path, "Write it to the file:", write, usual)
        return Choice(label, ask, key, preview=f"{about} It holds no secret.")

    now = gm.table.session
    choices = [choice("The story so far", "a", None), choice(f"Session {now} alone", "s", now)]
    if now > 1:
        choices.append(choice(f"Session {now - 1} alone", "p", now - 1))
    return Menu("The chronicle", choices)


def _write_chronicle(
    gm: GmController, path: Path, *, session: int | None, force: bool = False
) -> Step:
    from apocrypha_tui.application.chronicle import make_chronicle
    from apocrypha_tui.exchange.chronicle.file import NotAChronicle

    campaign, path = gm.campaign, path.absolute()
    try:
        report, unreadable = make_chronicle(
            campaign.folder, gm.plugin, path, session=session, force=force
        )
    except NotAChronicle as file:
        overwrite = partial(_write_chronicle, gm, path, session=session, force=True)
        about = f"{file.path} is not a chronicle."
        return in_the_way("Another file is in the way", "Write nothing", "it", overwrite, about)
    return report_page("The chronicle", [*map(ReportLine, report), *_warnings(unreadable)])


def _warnings(unreadable: Sequence[str]) -> list[ReportLine]:
    return [ReportLine(f"warning: {reason}", warning=True) for reason in unreadable]
