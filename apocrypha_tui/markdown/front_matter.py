"""The YAML at the top of a card: read leniently, and changed without touching the rest."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from apocrypha_tui.safe_text import one_line

_OPENS = re.compile(r"\s*-{3,}[^\S\n]*\n")
_CLOSES = re.compile(r"(?m)^(?:-{3,}|\.\.\.)[^\S\n]*$\n?")
FIELD = re.compile(r"""[^\S\n]*["']?(?P<key>\w[\w -]{0,60}?)["']?[^\S\n]*:(?!//)""")
_REMARKS = re.compile(r"(?:[^\S\n]*+(?:# .*)?\n)*+")
_TIGHT = re.compile(r"(?m)^(\w+:)(?=\S)")
_PLAIN = re.compile(r"[^\W\d_][\w '’.-]*(?<! )")
_YAML_WORDS = {"true", "false", "yes", "no", "on", "off", "null", "y", "n"}
_MOST_CHARACTERS = 50_000
_MOST_BRACKETS = 1_000


class NotYaml(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        """`line` counts from 0, at the first line after the opening `---`."""
        super().__init__(cause if line is None else f"line {line + 2}: {cause}")
        self.cause, self.line = cause, line


class Parts(NamedTuple):
    yaml: str | None
    """None if there is no front matter."""
    body: str
    unclosed: bool = False


def split(text: str) -> Parts:
    """`text` has line feeds alone for line endings."""
    if not (opens := _OPENS.match(text)):
        return Parts(None, text)
    if closes := _CLOSES.search(text, opens.end()):
        return Parts(text[opens.end() : closes.start()], text[closes.end() :])
    return Parts(None, text, unclosed=starts_with_a_field(text[opens.end() :]))


def starts_with_a_field(source: str) -> bool:
    """Perhaps after a remark. A file may also begin with a rule, and go on in prose."""
    remarks = _REMARKS.match(source)
    return bool(FIELD.match(source, remarks.end() if remarks else 0))


def read_fields(source: str) -> dict[str, object]:
    """The fields, by their names in lower case. Every value is text. Raises `NotYaml`."""
    import yaml

    # The compiled parser goes one call deeper for each level, with no check of its own.
    nesting = sum(map(source.count, ("[", "{", "- ", "? ")))
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    if len(source) > _MOST_CHARACTERS:
        raise NotYaml(f"it is longer than {_MOST_CHARACTERS:,} characters")
    # People type tabs, and leave out the space after a colon. YAML takes neither.
    source = _TIGHT.sub(r"\1 ", source.replace("\xa0", " ").replace("\t", "  "))
    try:
        fields = yaml.load(source, loader if nesting < _MOST_BRACKETS else yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else None
        raise NotYaml(str(error.problem), line) from None
    except (yaml.YAMLError, RecursionError, OverflowError, ValueError):
        raise NotYaml("it is not YAML") from None
    if not isinstance(fields := fields or {}, dict):
        raise NotYaml("it should be lines such as kind: person")
    return {key.strip().lower(): value for key, value in fields.items()}


def values(fields: Mapping[str, object], *keys: str, commas: bool = True) -> list[str]:
    """What these fields hold, whether as a list, as one value or with commas between."""
    found: list[object] = []
    for value in map(fields.get, keys):
        if isinstance(value, list):
            found += value
        elif isinstance(value, str):
            found += value.split(",") if commas else [value]
    texts = (" ".join(one_line(each).split()) for each in found if isinstance(each, str))
    return [text for text in texts if text not in ("", "null", "~")]


def with_front_matter(fields: Mapping[str, object], body: str) -> str:
    import yaml

    head = yaml.safe_dump(dict(fields), allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{head}---\n\n{body}".rstrip() + "\n"


def field_line(key: str, value: str | Sequence[str]) -> str:
    written = _scalar(value) if isinstance(value, str) else f"[{', '.join(map(_scalar, value))}]"
    return f"{key}: {written}\n"


def _scalar(value: str) -> str:
    if _PLAIN.fullmatch(value) and value.lower() not in _YAML_WORDS:
        return value
    return json.dumps(value, ensure_ascii=False)


def with_field(text: str, key: str, value: str | Sequence[str]) -> str:
    """`text` with one field set, or removed if it is empty. Every other line stays as it is.

    Raises `ValueError` if the front matter is broken, or is laid out so that this would break it.
    """
    source, body, unclosed = split(text)
    line = field_line(key, value) if value else ""
    if unclosed:
        raise ValueError("it has no closing ---")
    if source is None:
        return f"---\n{line}---\n{body}" if line else text
    wanted = {**read_fields(source), key: value if isinstance(value, str) else list(value)}
    if not value:
        del wanted[key]
    old = re.search(rf"(?mi)^{re.escape(key)}[ \t]*:.*\n(?:\n*(?:[ \t]+\S|- ).*\n)*", source)
    changed = source[: old.start()] + line + source[old.end() :] if old else source + line
    if read_fields(changed) != wanted:
        raise ValueError("it is laid out in a way that only an editor can change")
    if not changed:
        return body
    start = text.index("\n", text.index("---")) + 1
    return text[:start] + changed + text[start + len(source) :]
