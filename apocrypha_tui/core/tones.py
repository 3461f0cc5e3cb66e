"""How rules and views say what something looks like. Front ends choose the colours and glyphs."""

from typing import Literal

Tone = Literal[
    "plain", "dim", "title", "resource", "threat",
    "triumph", "good", "mixed", "miss", "bad", "disaster",
]  # fmt: skip
"""What a colour stands for. `resource` is what players spend, `threat` is the GM's own (secrets
too), and the last six are the tones of outcomes."""
Marks = Literal["dots", "boxes", "gems", "bar"]
"""How a meter is drawn. A `bar` takes all the width that there is."""
