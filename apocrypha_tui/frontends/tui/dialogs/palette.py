"""Textual's command palette, listing every action with its key and every table command."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.command import (
    Command,
    CommandList,
    CommandPalette,
    DiscoveryHit,
    Hit,
    Hits,
    Provider,
)
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.strip import Strip
from textual.widgets import LoadingIndicator
from textual.worker import WorkerCancelled

from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.dialogs.choice_list import pointed_at
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField
from apocrypha_tui.frontends.tui.dialogs.parts import Frame, search_rank
from apocrypha_tui.frontends.tui.drawing.rows import text
from apocrypha_tui.frontends.tui.drawing.theme import run_style
from apocrypha_tui.frontends.tui.keymap import ESCAPE, ScreenAction
from apocrypha_tui.frontends.tui.widgets.bars import HintFooter
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.dialogs import CommandLine, Step

_KEY_COLUMN = 9


class Entry(NamedTuple):
    label: str
    run: Callable[[], Step]
    key: str = ""
    about: str = ""


def open_palette(
    app: BaseApp, rulebook: Rulebook, handlers: Mapping[str, Callable[[], Step]]
) -> None:
    """`handlers` runs each action, by its name."""
    actions = [
        Entry(action.help, handlers[name], app.keymap.key(name))
        for name, action in app.keymap.actions.items()
        if name != ScreenAction.PALETTE
    ]
    commands = [
        Entry(f": {verb}", partial(CommandLine, f"{verb} "), about=rule.summary)
        for rule in rulebook.rules.values()
        if (verb := " ".join(rule.verb))
    ]
    app.push_screen(PaletteScreen(actions + commands))


class EntryProvider(Provider):
    """Finds the entries that hold every word typed. Those that begin with them come first."""

    @property
    def _palette(self) -> "PaletteScreen":
        return next(each for each in self.app.screen_stack if isinstance(each, PaletteScreen))

    async def discover(self) -> Hits:
        palette = self._palette
        for entry in palette.entries:
            yield DiscoveryHit(self._line(entry), partial(palette.app.perform, entry.run))

    async def search(self, query: str) -> Hits:
        palette = self._palette
        for entry in palette.entries:
            if rank := search_rank(query, entry.label, entry.key):
                yield Hit(rank / 2, self._line(entry), partial(palette.app.perform, entry.run))

    def _line(self, entry: Entry) -> Text:
        key = text(f" {entry.key}".ljust(_KEY_COLUMN), "title")
        row = (*key, *text(entry.label), *text(f"  {entry.about}".rstrip(), "dim"))
        return Text.assemble(*((run.text, run_style(run, self.app.theme)) for run in row))


class EntryList(CommandList):
    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if y + self.scroll_offset.y == self.highlighted:
            return pointed_at(line, self.app.theme)
        return line


class PaletteScreen(CommandPalette):
    app = getters.app(BaseApp)
    AUTO_FOCUS = "LineField"
    BINDINGS = [
        Binding("down,tab", "move(1)"),
        Binding("up,shift+tab", "move(-1)"),
        Binding(ESCAPE, "dismiss"),
    ]

    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__([EntryProvider])
        self.entries = entries

    def compose(self) -> ComposeResult:
        """The palette's own parts, in the frame and with the text field of the other dialogs."""
        with Frame(id="--container") as frame:
            frame.set_titles("Palette")
            with Horizontal(id="--input"):
                yield Lines([text("/", "title")], classes="mark")
                yield LineField()
            with Vertical(id="--results"):
                yield EntryList()
                yield LoadingIndicator()
        yield HintFooter([("type", "to search"), ("↑↓", "move"), ("⏎", "choose"), ("esc", "back")])

    async def on_key(self, event: events.Key) -> None:
        """The search runs in a worker. A key that acts on its hits must wait for them."""
        for worker in [*self.workers]:
            if worker.node is self:
                with suppress(WorkerCancelled):
                    await worker.wait()

    def action_move(self, step: int) -> None:
        hits = self.query_one(CommandList)
        if step > 0:
            hits.action_cursor_down()
        else:
            hits.action_cursor_up()

    @on(LineField.Submitted)
    @on(CommandList.OptionSelected)
    def run_highlighted(self, event: Message) -> None:
        """At once, where Textual would run it later: the next key may be meant for its dialog."""
        event.stop().prevent_default()
        option = self.query_one(CommandList).highlighted_option
        if isinstance(option, Command):
            self.dismiss()
            option.hit.command()
