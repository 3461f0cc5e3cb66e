"""What the features' rules need from outside, besides what the bus does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.services import BaseServices
from apocrypha_tui.features.adversaries.rules.services import Bestiary
from apocrypha_tui.features.notebook.rules.interface import NoNotebook, Notebook
from apocrypha_tui.features.table.state import Journal


def _no_improvising() -> Mapping[str, object]:
    raise Refusal("The tables of names and sparks cannot be read from here.")


def _no_earlier_sessions(session: int) -> Journal:
    raise Refusal(f"Session {session} cannot be read from here.")


@dataclass(frozen=True, kw_only=True)
class Services(BaseServices):
    bestiary: Bestiary
    damage: dict[CharacterId, int] = field(default_factory=dict)
    """What the GM has set each character's attacks to deal, which holds for their seat too."""
    notebook: Notebook = field(default_factory=NoNotebook)
    earlier_session: Callable[[int], Journal] = _no_earlier_sessions
    """By its number, as later sessions have corrected it. It may refuse."""
    improvising: Callable[[], Mapping[str, object]] = _no_improvising
    """The tables of names and sparks, and the oracle's odds."""
