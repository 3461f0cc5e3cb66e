"""A picture for a terminal to draw."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, repr=False)
class PictureView:
    key: Hashable
    """It tells this picture from others."""
    load: "Callable[[], Image]" = field(compare=False)
    """Gives it small, in RGB, or raises `Refusal`. It is slow, so call it in a thread."""
    label: str = ""
    """What stands beneath it."""
