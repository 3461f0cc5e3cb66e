"""The ids by which commands and entries refer to things, whatever they are called later."""

from typing import NewType

CharacterId = NewType("CharacterId", int)
FoeId = NewType("FoeId", int)
PartId = NewType("PartId", str)
"""A keyword, Aspect, skill, clock or the like, among its siblings: see `table.Part`."""
