"""The one way to say no: a sentence that names the cause and the remedy."""

from collections.abc import Iterable

from pydantic import ValidationError

from apocrypha_tui.core.text import as_name, fold, one_line, shorten

Place = tuple[str | int, ...]
"""Where a value stands in a file: the keys that lead to it, and its number in any list."""


class Refusal(Exception):
    """Something was not done, and nothing was changed. `str()` gives the reason."""

    def __init__(self, reason: str) -> None:
        # Reasons quote what was typed or read, and end up on a terminal.
        super().__init__(shorten(one_line(reason), 2_000))
        self.brief = str(self)
        """The reason, without any advice on how to type the command."""
        self.lines = [str(self)]
        """For where there is room: each of its reasons, if it has several."""


class WrongUsage(Refusal):
    """On the command line, it is answered as an argument that does not fit."""


def usable_name(typed: object, of: str) -> str:
    """The name tidied, or a refusal that asks for another. `of` is "the card", for example."""
    try:
        return str(as_name(typed))
    except ValueError as error:
        raise Refusal(f"{str(error).capitalize()}: choose another for {of}.") from None


def nearest(word: str, options: Iterable[str]) -> str:
    """The option that is spelt most like `word`."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:80], list(options), n=1, cutoff=0)), "")


def near(word: str, options: Iterable[str]) -> str:
    """The option that `word` may be a slip for, or nothing if none is spelt nearly like it."""
    from difflib import get_close_matches

    plain = {fold(option): option for option in options}
    found = get_close_matches(fold(word[:80]), plain, n=1, cutoff=0.7)
    if not found and len(word) <= 5:
        # One slip in a short word leaves little of it.
        alike = (each for each in plain if each[:1] == fold(word[:1]) and len(each) <= 5)
        found = get_close_matches(fold(word), alike, n=1, cutoff=0.55)
    return plain[found[0]] if found else ""


def suggestion(word: str, options: Iterable[str]) -> str:
    """A sentence to follow another, with its space, or nothing."""
    return f' Did you mean "{meant}"?' if (meant := near(word, options)) else ""


def _first_fault(error: ValidationError) -> tuple[tuple[int | str, ...], str]:
    """Where pydantic found it, and its cause."""
    fault = error.errors(include_url=False, include_input=False)[0]
    cause = {
        "missing": "this is missing",
        "extra_forbidden": "no such field exists",
    }.get(fault["type"], fault["msg"].removeprefix("Value error, ").replace("Input", "it"))
    return fault["loc"], cause


def spelt(place: Place) -> str:
    """`tracks.oxygen.max`, or `keywords 2, name`."""
    words = ""
    for before, step in zip((None, *place), place, strict=False):
        if isinstance(step, int):
            words += f" {step + 1}"
        else:
            words += f"{', ' if isinstance(before, int) else '.'}{shorten(step)}"
    return words.lstrip(". ")


def explain(error: ValidationError) -> str:
    """The first fault in a file or in JSON, under its keys there: `keywords 2, name: …`."""
    place, cause = _first_fault(error)
    return f"{spelt(place)}: {cause}" if place else cause


def explain_value(error: ValidationError) -> str:
    """The first fault in a value, for someone who never sees how it is stored."""
    place, cause = _first_fault(error)
    name = next((part for part in reversed(place) if isinstance(part, str)), "").replace("_", " ")
    cause = cause.replace("greater than or equal to", "at least")
    cause = cause.replace("less than or equal to", "at most")
    if name and cause.startswith(("it ", "this ")):
        return f'"{name}" {cause.partition(" ")[2]}'
    return cause


def does_not_fit(error: ValidationError) -> Refusal:
    """For a value that a command or the table cannot hold."""
    return Refusal(f"That does not fit: {explain_value(error)}.")
