"""The campaigns menu, and the house rules file."""

from apocrypha_tui.storage.house_rules import write_starting_file
from apocrypha_tui.tui.dialogs.menu import Menu
from apocrypha_tui.tui.flows.editing import run_editor
from apocrypha_tui.tui.screens.campaigns import campaign_items
from apocrypha_tui.tui.table.gm import GmTable


def campaigns(table: GmTable) -> None:
    table.desk.open(Menu("Campaigns", campaign_items(table.desk, table.lobby, table)))


def house_rules(table: GmTable) -> None:
    def take_up() -> None:
        table.campaign.follow_files()
        table.desk.say("The house rules are as they were.")
        table.show_notices()

    run_editor(table.desk, write_starting_file(table.campaign.folder.path, table.bus.game), take_up)
