"""The table's ways into the notebook's menus, each of which is loaded on first use."""

from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.ui.dialogs import Step


def new_card(gm: Gm) -> Step:
    from apocrypha_tui.features.notebook.menus.new_card import from_notes

    return from_notes(gm)


def improvise(gm: Gm) -> Step:
    from apocrypha_tui.features.improvising.menus import improvise

    return improvise(gm)


def plan_scene(gm: Gm) -> Step:
    from apocrypha_tui.features.story.menus.plans import new_plan

    return new_plan(gm)


def planned_scenes(gm: Gm) -> Step:
    from apocrypha_tui.features.story.menus.plans import planned_scenes

    return planned_scenes(gm)


def briefing(gm: Gm) -> Step:
    from apocrypha_tui.features.story.menus.briefing import briefing_page

    return briefing_page(gm.campaign)


def link_vault(gm: Gm) -> Step:
    from apocrypha_tui.features.notebook.menus.upkeep import link_vault

    return link_vault(gm)


def restore_card(gm: Gm) -> Step:
    from apocrypha_tui.features.notebook.menus.upkeep import trash

    return trash(gm)
