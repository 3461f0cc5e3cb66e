"""The table's ways into the notebook's menus, each of which is loaded on first use."""

from apocrypha_tui.application.dialogs import Step
from apocrypha_tui.application.gm_controller import GmController


def new_card(gm: GmController) -> Step:
    from apocrypha_tui.application.notebook.new_card import from_notes

    return from_notes(gm)


def improvise(gm: GmController) -> Step:
    from apocrypha_tui.application.notebook.improvising import improvise

    return improvise(gm)


def plan_scene(gm: GmController) -> Step:
    from apocrypha_tui.application.notebook.plans import new_plan

    return new_plan(gm)


def planned_scenes(gm: GmController) -> Step:
    from apocrypha_tui.application.notebook.plans import planned_scenes

    return planned_scenes(gm)


def briefing(gm: GmController) -> Step:
    from apocrypha_tui.application.briefing_text import briefing_page

    return briefing_page(gm.campaign)


def link_vault(gm: GmController) -> Step:
    from apocrypha_tui.application.notebook.upkeep import link_vault

    return link_vault(gm)


def restore_card(gm: GmController) -> Step:
    from apocrypha_tui.application.notebook.upkeep import trash

    return trash(gm)
