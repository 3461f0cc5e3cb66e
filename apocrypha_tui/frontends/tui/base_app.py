"""What every widget and dialog can ask of the app that it is in. `TableApp` completes it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.frontends.tui.drawing.theme import THEMES
from apocrypha_tui.frontends.tui.keymap import Keymap
from apocrypha_tui.frontends.tui.terminal.capabilities import TerminalFilter, local_colours
from apocrypha_tui.frontends.tui.terminal.garbage import Garbage
from apocrypha_tui.frontends.tui.terminal.input_queue import Input, QueuedInputApp
from apocrypha_tui.frontends.tui.terminal.job_control import suspend_to_shell
from apocrypha_tui.storage.settings.config import Config
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.phrases import NotYet

STYLES = Path(__file__).parent / "styles"


class Said(NamedTuple):
    """A message that is shown until the next key."""

    text: str
    tone: Tone


class BaseApp(QueuedInputApp, inherit_bindings=False):
    """Themes, the terminal's colours and glyphs, the keymap, messages and the clipboard.

    A widget or a screen reaches it with `app = getters.app(BaseApp)`.
    """

    garbage = Garbage()
    TITLE = "apocrypha-tui"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+c", "copy_selection", priority=True),
        # Not a priority: in a text field it is undo.
        Binding("ctrl+z", "suspend_to_shell"),
    ]

    def __init__(
        self, config: Config, driver_class: type[Driver] | None, colours: int | None
    ) -> None:
        """`colours` is 0 (NO_COLOR), 16, 256 or 1 << 24. None asks this process's terminal."""
        super().__init__(driver_class)
        if colours is None:
            colours = local_colours()
        self.colours = colours
        self.no_color = not colours
        self._terminal_filter = TerminalFilter(colours, config.ascii)
        # The filter alone reduces colours: this process's terminal may not be the one drawn on.
        self.console = Console(
            file=self.console.file,
            color_system="truecolor",
            force_terminal=True,
            no_color=False,
            legacy_windows=False,
            highlight=False,
            emoji=False,
            safe_box=False,
        )
        self.animation_level = "none"
        self.keymap = Keymap()
        self.said: Said | None = None
        self.keys_pressed = 0
        self.at_each_key: Callable[[], object] = lambda: None
        """Told of every key before it is handled, so that work in another thread can give way."""
        for each in THEMES.values():
            self.register_theme(each)
        # Assigning to `theme` would have every stylesheet parsed twice before the first frame.
        self.set_reactive(App.theme, config.theme if colours > 16 else "terminal")
        self.stylesheet.set_variables(self.get_css_variables())

    def load_dialog_styles(self) -> None:
        """For an app that starts without them. Call it before a dialog is mounted."""
        path = STYLES / "dialogs.tcss"
        if not self.stylesheet.has_source(str(path)):
            self.stylesheet.read(path)
            self.stylesheet.parse()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return (self._terminal_filter,)

    @property
    def ascii(self) -> bool:
        """Whether only ASCII is drawn, but for users' own text."""
        return self._terminal_filter.ascii

    @ascii.setter
    def ascii(self, ascii: bool) -> None:
        self._terminal_filter = TerminalFilter(self.colours, ascii)
        self.repaint_all()

    def next_theme(self) -> None:
        if self.colours <= 16:
            raise Refusal("Themes need 256 colours, and this terminal reports fewer: check TERM.")
        names = [*THEMES]
        self.theme = names[(names.index(self.theme) + 1) % len(names)]
        self.call_next(self.repaint_all)

    def repaint_all(self) -> None:
        for screen in self.screen_stack:
            screen.query("*").refresh()
            screen.refresh()

    def say(self, text: str, tone: Tone = "plain") -> None:
        """Show a message until the next key, on whichever screen is on top."""
        self.said = Said(text, tone)
        self.show_said()

    def before_input(self, event: Input) -> None:
        if isinstance(event, events.Key):
            self.keys_pressed += 1
            self.at_each_key()
        if self.said and isinstance(event, events.Key | events.MouseDown):
            self.said = None
            self.show_said()

    def explain(self, refusal: Refusal) -> str:
        """A refusal's words, with the key that would remedy it."""
        if isinstance(refusal, NotYet) and (key := self.keymap.key(refusal.remedy.action)):
            return f"{refusal.obstacle}: {key} {refusal.remedy.label}."
        return str(refusal)

    def say_refusal(self, refusal: Refusal) -> None:
        self.say(self.explain(refusal), "bad")

    def perform(self, run: Callable[[], Step]) -> bool:
        """Run something and follow its step. If it is refused, say why and return False."""
        try:
            self.follow(run())
        except Refusal as refusal:
            self.say_refusal(refusal)
            return False
        return True

    def copy(self, text: str, what: str) -> None:
        """Put text on the clipboard of the terminal's own machine, and say so."""
        self.copy_to_clipboard(text)
        self.say(f"{what} is copied.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """With nothing selected, ctrl+c means whatever the screen says."""
        return action != "copy_selection" or bool(self.screen.selections)

    def action_copy_selection(self) -> None:
        selected = self.screen.get_selected_text() or ""
        self.screen.clear_selection()
        self.copy(selected, "The selection")

    def action_suspend_to_shell(self) -> None:
        self.perform(lambda: suspend_to_shell(self))

    def follow(self, step: Step) -> None:
        """Open the dialog that a step names, or do what else it asks."""
        raise NotImplementedError

    def show_said(self) -> None:
        """Bring the screen up to date with `said`."""
        raise NotImplementedError
