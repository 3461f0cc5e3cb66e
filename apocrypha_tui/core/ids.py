"""The ids by which commands and entries refer to things, whatever they are called later."""

from typing import Literal, NewType

CharacterId = NewType("CharacterId", int)
FoeId = NewType("FoeId", int)
PartId = NewType("PartId", str)
"""A keyword, Aspect, skill, clock or the like, among its siblings: see `table.Part`."""


CardId = NewType("CardId", str)
"""The notebook chooses it. It survives renaming, is never reused, and never reaches players."""
CardKind = Literal["person", "place", "faction", "thing", "clue", "thread", "scene", "note"]
"""A `note` is a card that says of no other kind."""
