"""A game master's table companion for Apocrypha and APRPG."""

from importlib import import_module
from typing import TYPE_CHECKING

from apocrypha_tui.version import VERSION

if TYPE_CHECKING:
    from apocrypha_tui.api import OpenCampaign, create_campaign, open_campaign
    from apocrypha_tui.core.refusal import Refusal

__version__ = VERSION
__all__ = ["OpenCampaign", "Refusal", "create_campaign", "open_campaign"]


def __getattr__(name: str) -> object:
    """Load the API on first use, so that the command line pays only for what it runs."""
    if name in __all__:
        return getattr(import_module("apocrypha_tui.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
