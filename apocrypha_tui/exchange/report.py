"""What an import or an export reports, and in which file and on which line it found a fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import ValidationError

from apocrypha_tui.core.refusal import Refusal, explain
from apocrypha_tui.core.text import TEXT_LIMIT
from apocrypha_tui.markdown.fault import Fault as Fault


def too_long(line: int) -> Fault:
    return Fault(line, f"a text holds at most {TEXT_LIMIT:,} characters. Shorten or split it.")


@contextmanager
def in_file(source: object) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Refusal(f"{source}, line {fault.line}: {fault}") from None


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Blame this line for whatever a model or a rule will not take."""
    try:
        yield
    except ValidationError as error:
        raise Fault(line, f"{explain(error)}. Correct it.") from None
    except Refusal as refusal:
        raise Fault(line, str(refusal)) from None


class ReportLine(NamedTuple):
    text: str
    warning: bool = False
    """The GM should not miss it: a rule is bent, or a file was passed over."""

    @classmethod
    def warn(cls, text: str) -> "ReportLine":
        return cls(f"warning: {text}", warning=True)
