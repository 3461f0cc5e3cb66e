"""The one way to say no: a sentence that names the cause and the remedy."""

from collections.abc import Iterable

from pydantic import ValidationError

from apocrypha_tui.engine.text import one_line, shorten


class Refusal(Exception):
    """Something was not done, and nothing was changed. `str()` gives the reason."""

    def __init__(self, reason: str) -> None:
        # Reasons quote what was typed or read, and end up on a terminal.
        super().__init__(shorten(one_line(reason), 2_000))
        self.brief = str(self)
        """The reason, without any advice on how to type the command."""


def nearest(word: str, options: Iterable[str]) -> str:
    """The option that is spelt most like `word`."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:80], list(options), n=1, cutoff=0)), "")


def explain(error: ValidationError) -> str:
    """The first fault that pydantic found, as `field: cause`."""
    fault = error.errors(include_url=False, include_input=False)[0]
    field = ".".join(str(part) for part in fault["loc"])
    cause = {
        "missing": "this is missing",
        "extra_forbidden": "no such field exists",
    }.get(fault["type"], fault["msg"].removeprefix("Value error, ").replace("Input", "it"))
    return f"{field}: {cause}" if field else cause


def does_not_fit(error: ValidationError) -> Refusal:
    """For a value that a command or the table cannot hold."""
    return Refusal(f"That does not fit: {explain(error)}.")
