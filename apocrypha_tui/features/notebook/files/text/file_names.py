"""From a card's name to the name of a file that every system, and a link, can hold."""

import re
import unicodedata

_UNFIT = re.compile(r'[<>:"/\\|?*#^\[\]\x00-\x1f]|%%')
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *")
# Leaves room within 255 bytes for a number, and for the name of the file that is written first.
_MOST_BYTES = 120


def file_stem(name: str) -> str:
    words = " ".join(_UNFIT.sub(" ", unicodedata.normalize("NFC", name)).split())
    stem = words.encode()[:_MOST_BYTES].decode(errors="ignore").strip(". ") or "Card"
    first, dot, rest = stem.partition(".")
    return f"{first}_{dot}{rest}" if _RESERVED_ON_WINDOWS.fullmatch(first) else stem


def is_stem_of(stem: str, name: str) -> bool:
    """Whether a file was named after `name`, perhaps with a number to keep it from another."""
    made, stem = file_stem(name), unicodedata.normalize("NFC", stem)
    return stem == made or bool(re.fullmatch(rf"{re.escape(made)} \([0-9]+\)", stem))
