"""What an import does about a name that the campaign already has, with another sheet or text."""

from collections.abc import Sequence

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import some


class NamesTaken(Refusal):
    def __init__(self, names: Sequence[str]) -> None:
        self.names = some(names)
        super().__init__(
            f"Nothing was imported, as the campaign already has {self.names}: "
            "add --replace to take the files' version, or --keep to bring in only what is new."
        )


class Clashes:
    """Unless it is told to replace or to keep, an import is refused, naming every clash at once."""

    def __init__(self, *, replace: bool, keep: bool) -> None:
        self.replace, self.keep = replace, keep and not replace
        self._taken: list[str] = []

    def may_replace(self, what: str) -> bool:
        """Ask this of each thing that the files give differently."""
        if not (self.replace or self.keep):
            self._taken.append(what)
        return self.replace

    def require_settled(self) -> None:
        if self._taken:
            raise NamesTaken(self._taken)
