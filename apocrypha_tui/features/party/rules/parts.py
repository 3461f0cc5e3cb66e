"""The named parts of a sheet, such as keywords and Aspects: naming, finding and correcting one."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar, cast

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_distinct, require_unused
from apocrypha_tui.core.model import CharacterId, PartId
from apocrypha_tui.core.reading import Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character, Part, part_by_id
from apocrypha_tui.core.text import with_article
from apocrypha_tui.features.party.rules.corrections import differences
from apocrypha_tui.features.table.rules.context import RuleContext

_C = TypeVar("_C", bound=Character)
_Part = TypeVar("_Part", bound=Part)


class Parts(NamedTuple, Generic[_C, _Part]):
    """One list of a game's sheets."""

    noun: str
    of: Callable[[_C], Sequence[_Part]]

    def read(self, context: RuleContext, args: Args) -> PartId:
        """One of those of the character who has just been named."""
        named = args.fields.get("who", context.who[-1] if context.who else None)
        if named is None:
            raise Refusal(f"Say whose {self.noun} it is.")
        who = cast("_C", context.sheet(cast("CharacterId", named)))
        return args.pick(f"{self.noun} of {who.name}", self.of(who)).id

    @property
    def reads(self) -> Reads[RuleContext, PartId]:
        """Marks a command's field that names one."""
        return Reads(self.read)

    def find(self, who: _C, wanted: PartId) -> _Part:
        return part_by_id(self.of(who), wanted, self.noun)

    def require_unused(self, name: str, who: _C, but: _Part | None = None) -> None:
        require_unused(name, with_article(self.noun), (p for p in self.of(who) if p != but))

    def require_distinct(self, who: _C) -> None:
        require_distinct(with_article(self.noun), self.of(who))

    def corrected(self, context: RuleContext, who: _C, old: _Part, new: _Part) -> tuple[_Part, ...]:
        """The list with `new` in the place of `old`. The receipt says how they differ."""
        self.require_unused(new.name, who, but=old)
        context.say(f"{who.name}'s {old.name} is corrected")
        for line in differences(old, new):
            context.say(line)
        return tuple(new if part == old else part for part in self.of(who))
