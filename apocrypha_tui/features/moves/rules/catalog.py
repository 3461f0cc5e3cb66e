"""Which moves a campaign has, who has each, and what they may roll it with."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from apocrypha_tui.core.grammar.names import searchable
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character, Option
from apocrypha_tui.core.text import as_id, one_line
from apocrypha_tui.features.setting.state import MoveRules, Rules, name_from_id


class Move(NamedTuple):
    id: str
    name: str
    when: str
    rules: MoveRules
    stats: tuple[str, ...]
    """What it is rolled with, as its file spells them. With none, anything."""
    rolled: bool
    playbooks: tuple[str, ...]
    """The names of those that list it."""

    @property
    def common(self) -> bool:
        """Everyone has it, since no playbook lists it."""
        return not self.playbooks

    def is_for(self, who: Character) -> bool:
        return self.common or self.id in who.moves

    def among(self, options: Sequence[Option]) -> list[Option]:
        """Those of a character's skills or keywords that it may be rolled with."""
        if not self.stats:
            return [*options]
        return [*dict.fromkeys(filter(None, (option_called(s, options) for s in self.stats)))]


def option_called(stat: str, options: Sequence[Option]) -> Option | None:
    """By its name, or else by its id, which still fits once it has been renamed."""
    wanted = searchable(stat)
    by_name = (option for option in options if searchable(option.name) == wanted)
    by_id = (option for option in options if searchable(option.id) == wanted)
    return next(by_name, None) or next(by_id, None)


class Catalog:
    """The moves of one set of rules, with the lookups that are worth keeping."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.by_id = rules, {move.id: move for move in _moves(rules)}
        self._own: dict[tuple[str, ...], tuple[Move, ...]] = {}

    def with_learned(self, learned: tuple[str, ...]) -> tuple[Move, ...]:
        """Everyone's moves, and those with these ids."""
        if learned not in self._own:
            moves = self.by_id.values()
            self._own[learned] = tuple(move for move in moves if move.common or move.id in learned)
        return self._own[learned]

    @cached_property
    def by_word(self) -> dict[str, Move]:
        moves = self.by_id.values()
        spaced = {searchable(m.id.replace("_", " ")): m for m in moves}
        named = {searchable(m.name): m for m in moves}
        return spaced | named | {searchable(m.id): m for m in moves}


_latest: Catalog | None = None


def catalog(rules: Rules) -> Catalog:
    """Cached, and safe to call from any thread."""
    global _latest
    known = _latest
    if known is None or known.rules is not rules:
        known = _latest = Catalog(rules)
    return known


def all_moves(rules: Rules) -> dict[str, Move]:
    """By id, in the file's order."""
    return catalog(rules).by_id


def move_called(rules: Rules, typed: str) -> Move | None:
    """By its id or its whole name."""
    return catalog(rules).by_word.get(searchable(typed))


def _moves(rules: Rules) -> Iterable[Move]:
    listed: dict[str, dict[str, None]] = {}
    for key, playbook in rules.playbooks.items():
        for word in playbook.moves:
            listed.setdefault(as_id(word), {})[playbook.name or name_from_id(key)] = None
    for key, move in rules.moves.items():
        stats = (move.stat,) if isinstance(move.stat, str) else move.stat
        name = move.name or name_from_id(key)
        # A playbook may list a move by its id or by its name.
        playbooks = (*(listed.get(as_id(key), {}) | listed.get(as_id(name), {})),) if listed else ()
        stats = tuple(filter(None, stats))
        yield Move(key, name, one_line(move.when), move, stats, bool(move.on), playbooks)


def find_move(rules: Rules, wanted: str) -> Move:
    if move := all_moves(rules).get(wanted):
        return move
    raise Refusal("That move has gone: look, and choose again.")


def moves_of(rules: Rules, who: Character) -> tuple[Move, ...]:
    return catalog(rules).with_learned(who.moves)


def moves_to_learn(rules: Rules, who: Character) -> list[Move]:
    """The playbooks' moves that a character does not have."""
    return [move for move in all_moves(rules).values() if not move.is_for(who)]
