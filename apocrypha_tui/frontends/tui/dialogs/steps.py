"""Does what a `Step` asks. Each kind of dialog is loaded on first use, to keep the launch quick."""

from typing import assert_never

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.dialogs.base import close_dialogs
from apocrypha_tui.ui.dialogs import (
    BackToTable,
    CommandLine,
    Copy,
    EditFile,
    Form,
    Menu,
    Page,
    Question,
    Refreshed,
    Step,
)


def open_step(app: BaseApp, step: Step, controller: Controller | None) -> None:
    """`controller` is that of the open campaign, if there is one."""
    events = controller.events if controller else None
    match step:
        case None:
            pass
        case Menu():
            from apocrypha_tui.frontends.tui.dialogs.menu import MenuScreen

            app.push_screen(MenuScreen(step, events))
        case Form():
            from apocrypha_tui.frontends.tui.dialogs.form import FormScreen

            app.push_screen(FormScreen(step, events))
        case Page():
            from apocrypha_tui.frontends.tui.dialogs.page import PageScreen

            app.push_screen(PageScreen(step, events))
        case Question():
            from apocrypha_tui.frontends.tui.dialogs.question import ask

            ask(app.screen, step)
        case CommandLine():
            from apocrypha_tui.frontends.tui.dialogs.prompt import CommandBar

            if controller is None:
                raise Refusal("Commands need a campaign: open one first.")
            CommandBar.of(app.screen).begin(controller, step.begun)
        case EditFile():
            from apocrypha_tui.frontends.tui.dialogs.external_editor import editor_screen

            app.push_screen(editor_screen(step))
        case BackToTable():
            close_dialogs(app)
            open_step(app, step.then, controller)
        case Refreshed():
            if controller:
                controller.mark_seen()
            open_step(app, step.dialog, controller)
        case Copy():
            app.copy(step.text, step.what)
        case _:
            assert_never(step)


def warm_up_dialogs(app: BaseApp) -> None:
    """Load the menus and mount the prompt while the app is idle, so that both open quickly."""
    from apocrypha_tui.frontends.tui.dialogs import menu, prompt  # noqa: F401

    app.load_dialog_styles()
    prompt.CommandBar.of(app.screen)
