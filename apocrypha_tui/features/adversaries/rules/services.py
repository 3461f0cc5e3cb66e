"""The service through which rules reach the bestiary, which `storage/bestiary.py` keeps."""

from collections.abc import Sequence
from typing import Protocol

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.names import kind_of
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.adversaries.state import Foe


class Bestiary(Protocol):
    """Adversaries kept outside any campaign."""

    def entries(self) -> Sequence[Foe]: ...

    def save(self, foe: Foe) -> None: ...

    def remove(self, name: str) -> None: ...


class BestiaryAsItWas:
    """The adversaries that an entry brought in, whatever has become of the bestiary since."""

    def __init__(self, foe_type: type[Foe], entry: Entry) -> None:
        self._foe_type, self._entry = foe_type, entry

    def entries(self) -> Sequence[Foe]:
        foes = [self._foe_type.model_validate(foe) for foe in self._entry.added_to("foes")]
        # An entry's own name may end as a label does.
        named = {name: foe for foe in reversed(foes) for name in (foe.name, kind_of(foe.name))}
        return [replace(foe.fresh(), name=name) for name, foe in named.items()]

    def save(self, foe: Foe) -> None:
        raise NotImplementedError("effects are not run again")

    def remove(self, name: str) -> None:
        raise NotImplementedError("effects are not run again")
