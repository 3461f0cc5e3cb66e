"""What a game supplies so that its campaigns can be imported, exported and edited as text."""

from dataclasses import dataclass
from typing import Generic

from apocrypha_tui.exchange.pages import Pages
from apocrypha_tui.exchange.sheet_checks import SheetChecks
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T


@dataclass(frozen=True)
class GameExchange(Generic[T, R, C, F]):
    pages: Pages[T, R, C, F]
    checks: SheetChecks[R, C, F]
