"""Moves in words. Given the players' table, these leave out every hidden track."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import amount_of, listing, one_line
from apocrypha_tui.features.moves.rules.catalog import Move, all_moves, option_called
from apocrypha_tui.features.setting.state import MoveEffect, Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.state import Track


class Wording:
    """For one character's moves, or without one, for the rules' page."""

    def __init__(self, game: Game, rules: Rules, table: Table, who: Character | None) -> None:
        self._game, self._table, self._who = game.under(rules), table, who
        self._all, self._found = game.tracks(rules, table), dict[str, Track | None]()

    def _track(self, key: str) -> Track | None:
        if key not in self._found:
            table, usual = self._table, (t for t in self._all.of_characters if t.id == key)
            rollers = [self._who] if self._who else [None, *table.characters]
            meant = (held.track for who in rollers if (held := self._all.meant(table, key, who)))
            self._found[key] = next(meant, None) if self._who else next(chain(usual, meant), None)
        return self._found[key]

    def _amounts(self, amounts: Mapping[str, int], *, signed: bool) -> str:
        seen = ((self._track(track), amount) for track, amount in amounts.items())
        return ", ".join(
            f"{amount:+,} {track.name}" if signed else amount_of(amount, track.name)
            for track, amount in seen
            if track
        )

    def price(self, move: Move) -> str:
        """Such as "20 Credits, 1 Stress"."""
        return self._amounts(move.rules.pay, signed=False) if move.rules.pay else ""

    def lack(self, move: Move) -> str:
        """Why the character cannot pay, as far as this person can see."""
        for key, price in move.rules.pay.items():
            track = self._track(key)
            if track and not self._all.can_pay(self._table, key, price, self._who):
                return f"Not enough {track.name}: it costs {price:,}."
        return ""

    def changes(self, effect: MoveEffect) -> str:
        """Such as "+1 Harm, -2 Oxygen"."""
        return self._amounts(effect.add, signed=True)

    def effect(self, effect: MoveEffect) -> str:
        changes = self.changes(effect)
        text = one_line(effect.text)
        return f"{text} ({changes})" if text and changes else text or changes

    def stats(self, move: Move) -> str:
        """What it is rolled with: "Sharp or Swift", or "any skill"."""
        if not move.rolled:
            return ""
        rolls = self._game.rolls
        options = rolls.options(self._table, self._who) if move.stats else ()
        names = (found.name if (found := option_called(s, options)) else s for s in move.stats)
        return listing(names, "or") if move.stats else f"any {rolls.option}"

    def terms(self, move: Move) -> list[str]:
        """How it is rolled, and its price."""
        price = self.price(move)
        how = f"with {self.stats(move)}" if move.rolled else "not rolled"
        return [how, f"costs {price}"] if price else [how]

    def results(self, move: Move) -> Iterator[tuple[str, str]]:
        """What it does in any case, with no label, and then after each outcome."""
        if always := self.effect(move.rules):
            yield "", always
        for key, outcome in self._game.rolls.for_move(move.id).outcomes.items():
            if result := move.rules.on.get(key):
                choices = (f"({n}) {self.effect(c)}" for n, c in enumerate(result.choose, 1))
                if words := " ".join(filter(None, (self.effect(result), *choices))):
                    yield outcome.label.capitalize(), words


class MoveArticle(NamedTuple):
    """All of a move, for the rules reference."""

    name: str
    terms: str
    when: str
    results: tuple[tuple[str, str], ...]

    @property
    def lines(self) -> Iterable[str]:
        results = (f"{label}: {words}" if label else words for label, words in self.results)
        return filter(None, (self.terms, self.when, *results))


def article(wording: Wording, move: Move, *terms: str) -> MoveArticle:
    said = " · ".join((*wording.terms(move), *terms))
    return MoveArticle(move.name, said, move.when, (*wording.results(move),))


def move_articles(game: Game, rules: Rules, table: Table) -> Iterator[MoveArticle]:
    wording = Wording(game, rules, table, None)
    for move in all_moves(rules).values():
        only = [] if move.common else [f"for {listing(move.playbooks)}"]
        yield article(wording, move, *only)
