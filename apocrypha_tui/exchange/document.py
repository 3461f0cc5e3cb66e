"""A Markdown file: its front matter and its lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from apocrypha_tui.core.text import TEXT_LIMIT, clean
from apocrypha_tui.exchange.report import Fault, too_long
from apocrypha_tui.markdown import front_matter
from apocrypha_tui.markdown.outline import Line, Numbered, outline, without_comments
from apocrypha_tui.safe_text import tidy

_LONGEST_LINE = 13 * TEXT_LIMIT
"""Room for a table's row of three texts, however much of them is escaped."""
_NO_CHARACTER = re.compile("[\0\ud800-\udfff]")


def label(typed: str) -> str:
    """The form in which two labels are the same: lower-case words, with no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", typed.casefold()))


@dataclass(frozen=True)
class Document:
    lines: list[Line]
    matter: Mapping[str, Line]
    """The front matter by label. A list has its items for cells, and no text."""
    body: Numbered
    """What `lines` were read from."""

    def text_of(self, key: str, *, lists: bool = False) -> str:
        """A value of the front matter. With `lists`, a list is given with commas."""
        line = self.matter.get(key)
        if line and line.kind == "row" and not (lists and line.cells):
            raise Fault(line.number, f'"{key}" should be text. Write it on one line, in quotes.')
        return line.text or ",".join(line.cells) if line else ""

    @classmethod
    def read(cls, text: str) -> "Document":
        indented = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(4), tidy(text))
        lengths = [*map(len, (text := clean(indented)).split("\n"))]
        if max(lengths) > _LONGEST_LINE:
            raise too_long(lengths.index(max(lengths)) + 1)
        head, body = _split(without_comments(text))
        return cls(outline(body), _front_matter(head) if head else {}, body)


def _split(numbered: Numbered) -> tuple[Numbered, Numbered]:
    yaml, body, unclosed = front_matter.split("".join(f"{line}\n" for _, line in numbered))
    if unclosed:
        first = next(number for number, line in numbered if line.strip())
        raise Fault(first, "the front matter is never closed. End it with ---.")
    if yaml is None or not front_matter.starts_with_a_field(yaml):
        return [], numbered
    closing = len(numbered) - body.count("\n") - 1
    return numbered[closing - yaml.count("\n") : closing], numbered[closing + 1 :]


def _front_matter(head: Numbered) -> dict[str, Line]:
    try:
        values = front_matter.read_fields("\n".join(line for _, line in head))
    except front_matter.NotYaml as error:
        raise Fault(
            head[min(error.line or 0, len(head) - 1)][0],
            f"the front matter is not valid YAML: {error.cause}. "
            "Write key: value, and put quotes around a value that has a colon.",
        ) from None
    keys = ((number, front_matter.FIELD.match(line)) for number, line in head)
    numbers = {label(key["key"]): number for number, key in keys if key}
    return {
        label(key): _value(numbers.get(label(key), head[0][0]), key, value)
        for key, value in values.items()
    }


def _value(number: int, key: str, value: object) -> Line:
    items = [item for item in value if isinstance(item, str)] if isinstance(value, list) else []
    if any(map(_NO_CHARACTER.search, (key, value if isinstance(value, str) else "", *items))):
        raise Fault(number, "this escape stands for no character. Type the character itself.")
    if isinstance(value, str):
        return Line(number, key, text=value.strip())
    return Line(number, key, "row", cells=tuple(items))
