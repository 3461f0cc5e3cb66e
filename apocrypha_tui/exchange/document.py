"""A Markdown file: its front matter and its lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import yaml
from frontmatter.default_handlers import YAMLHandler

from apocrypha_tui.engine.text import clean
from apocrypha_tui.exchange.fault import Fault
from apocrypha_tui.exchange.outline import Line, Numbered, outline, without_comments

_YAML = YAMLHandler()
# Text copied from a terminal has these, and one before a `#` would hide that heading.
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_NO_CHARACTER = re.compile("[\0\ud800-\udfff]")
_KEY = re.compile(r"""\s*["']?(?P<key>\w[\w -]{0,60}?)["']?\s*:""")


def label(typed: str) -> str:
    """The form in which two labels are the same: lower-case words, with no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", typed.casefold()))


@dataclass(frozen=True)
class Document:
    lines: list[Line]
    matter: Mapping[str, Line]
    """The front matter by label. A list has its items for cells, and no text."""

    def text_of(self, key: str, *, lists: bool = False) -> str:
        """A value of the front matter. With `lists`, a list is given with commas."""
        line = self.matter.get(key)
        if line and line.kind == "row" and not (lists and line.cells):
            raise Fault(line.number, f'"{key}" should be text. Write it on one line, in quotes.')
        return line.text or ",".join(line.cells) if line else ""

    @classmethod
    def read(cls, text: str) -> "Document":
        text = _COLOUR_CODE.sub("", text)
        indented = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(4), text)
        numbered = without_comments(clean(indented))
        head, body = _split(numbered)
        return cls(outline(body), _front_matter(head))


def with_front_matter(matter: dict[str, object], body: str) -> str:
    return (
        f"---\n{_YAML.export(matter, sort_keys=False, width=10_000)}\n---\n\n{body}".rstrip() + "\n"
    )


def _split(numbered: Numbered) -> tuple[Numbered, Numbered]:
    filled = [place for place, (_, line) in enumerate(numbered) if line.strip()]
    if not filled or not _YAML.detect(numbered[filled[0]][1].strip()):
        return [], numbered
    start = filled[0] + 1
    # A file may also begin with a rule. Front matter begins with a key, perhaps after a remark.
    first = next((line for _, line in numbered[start:] if line.strip()[:2] not in ("", "# ")), "")
    if not _KEY.match(first):
        return [], numbered
    for end, (_, line) in enumerate(numbered[start:], start):
        if _YAML.detect(line) or line.rstrip() == "...":
            return numbered[start:end], numbered[end + 1 :]
    raise Fault(numbered[filled[0]][0], "the front matter is never closed. End it with ---.")


def _front_matter(head: Numbered) -> dict[str, Line]:
    keys = [(number, _KEY.match(line)) for number, line in head]
    # YAML wants a space after the colon, and people leave it out.
    text = "\n".join(re.sub(r"^(\w+):(?=\S)", r"\1: ", line) for _, line in head)
    try:
        # Every value stays text, so that a name such as `no` or `1984` is what it says.
        values: Any = _YAML.load(text, Loader=yaml.BaseLoader) or {}
    except (ValueError, OverflowError):
        escapes = (number for number, line in head if re.search(r"\\U(?!000|0010)", line))
        raise _not_text(next(escapes, head[0][0])) from None
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", "it cannot be read")
        raise Fault(
            head[min(mark.line if mark else 0, len(head) - 1)][0],
            f"the front matter is not valid YAML: {cause}. "
            "Write key: value, and put quotes around a value that has a colon.",
        ) from None
    if not isinstance(values, dict):
        raise Fault(head[0][0], "the front matter should be lines of key: value.")
    numbers = {label(key["key"]): number for number, key in keys if key}
    return {
        label(key): _value(numbers.get(label(key), head[0][0]), key, value)
        for key, value in values.items()
    }


def _value(number: int, key: str, value: object) -> Line:
    items = [item for item in value if isinstance(item, str)] if isinstance(value, list) else []
    if any(map(_NO_CHARACTER.search, (key, value if isinstance(value, str) else "", *items))):
        raise _not_text(number)
    if isinstance(value, str):
        return Line(number, key, text=value.strip())
    return Line(number, key, "row", cells=tuple(items))


def _not_text(number: int) -> Fault:
    return Fault(number, "this escape stands for no character. Type the character itself.")
