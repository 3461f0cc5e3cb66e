"""Escape followed at once by another key: a word key in a text field, and two keys elsewhere.

A terminal sends the same bytes for both, and only the key queue knows what has the focus when a
key's turn comes. So the input reader delivers an alt chord, and the queue calls `keys_meant`.
"""

from typing import NamedTuple

from textual.events import Key


class Chord(NamedTuple):
    sent: str
    """What a terminal sends after ESC."""
    in_text: str
    """The key that Textual's text fields know this edit by."""
    second_key: str
    """The key that follows escape, anywhere else."""


CHORDS = {
    "alt+b": Chord("b", "ctrl+left", "b"),
    "alt+f": Chord("f", "ctrl+right", "f"),
    "alt+d": Chord("d", "alt+delete", "d"),
    "alt+backspace": Chord("\x7f", "ctrl+w", "backspace"),
    "alt+ctrl+h": Chord("\x08", "ctrl+w", "backspace"),
    "alt+enter": Chord("\r", "alt+enter", "enter"),
    "alt+left": Chord("\x1b[D", "ctrl+left", "left"),
    "alt+right": Chord("\x1b[C", "ctrl+right", "right"),
}


def keys_meant(key: Key, *, in_text_field: bool) -> list[Key]:
    """The keys to act on in place of this one. Any key but a chord stands for itself."""
    chord = CHORDS.get(key.key)
    if chord is None:
        return [key]
    if in_text_field:
        return [Key(chord.in_text, None)]
    return [Key("escape", "\x1b"), Key(chord.second_key, None)]
