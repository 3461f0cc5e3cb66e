"""The hits as rows, oldest at the top, under their sessions and scenes."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import groupby

from apocrypha_tui.engine.game import AnyGame
from apocrypha_tui.engine.search import Card, plain, scene_heading
from apocrypha_tui.tui.cells import Row, cut, fit, rule, text, tinted
from apocrypha_tui.tui.screens.log_search import Place, Search, place_of
from apocrypha_tui.tui.table.receipts import GUTTER, receipt_rows

TALLEST = 5
"""Rows for one entry. The rest of it is a key away."""
_MATCH = "hope badge"


def day(at: datetime) -> str:
    return f"{at:%a} {at.day} {at:%b %Y}"


@lru_cache(maxsize=512)
def marked(row: Row, words: tuple[str, ...]) -> Row:
    """The row with what was searched for standing out."""
    if not any(word in plain(span[0]) for span in row for word in words):
        return row
    letters = [(letter, role) for span, role in row for letter in span]
    forms = [plain(letter) for letter, _ in letters]
    source, whole = [i for i, form in enumerate(forms) for _ in form], "".join(forms)
    for word in words:
        at = -1
        while (at := whole.find(word, at + 1)) >= 0:
            end = at + len(word)
            # An accent that is a character of its own goes with its letter.
            stop = max(source[end] if end < len(source) else len(letters), source[end - 1] + 1)
            for i in range(source[at], stop):
                letters[i] = (
                    letters[i][0],
                    f"{_MATCH} struck" if "struck" in letters[i][1] else _MATCH,
                )
    runs = groupby(letters, key=lambda letter: letter[1])
    return tuple(("".join(letter for letter, _ in run), role) for role, run in runs)


def _receipt(game: AnyGame, card: Card, words: tuple[str, ...], width: int) -> Sequence[Row]:
    outcome = game.outcomes.get(card.outcome)
    label, tone = (outcome.label, outcome.tone) if outcome else ("", "")
    secret = "secret" in card.kinds and card.kind != "secret"
    lines, stamp = (*card.receipt.split("\n"),), f" {card.at:%H:%M} "
    rows = receipt_rows(stamp, card.kind, lines, card.text, label, tone, secret, card.undone, width)
    if len(rows) > TALLEST:
        # Keep the headline, and then the part in which the search found something.
        found = (i for i, row in enumerate(rows) if i and marked(row, words) != row)
        start = min(max(next(found, 1), 1), len(rows) - TALLEST + 2)
        more = text(f"{'':{GUTTER}}… {len(rows) - TALLEST + 1} more lines", "dim")
        rows = (rows[0], *rows[start : start + TALLEST - 2], more)
    return [marked(row, words) for row in rows]


class Listing:
    """Only what is in view is laid out, outwards from the selected hit."""

    def __init__(self, game: AnyGame, search: Search) -> None:
        self.game, self.search = game, search
        self.drawn: dict[Place, int] = {}
        """The row on which each hit in view began. The selected one is put back on its row."""

    def _headings(self, at: int, width: int) -> Iterator[Row]:
        hits = self.search.hits
        card, above = hits[at], hits[at + 1] if at + 1 < len(hits) else None
        if above is None or above.session != card.session:
            began = self.search.indexes[card.session].cards[0].at
            if above:
                yield ()
            yield rule(text(f"Session {card.session}", "title"), text(day(began), "dim"), width)
            above = None
        if heading := scene_heading(card, above):
            yield text(f" {heading}", "title" if card.scene else "dim")
        elif above and card.kind == "scene_start" and not card.undone:
            yield ()

    def _block(self, at: int, width: int, room: int, *, chosen: bool) -> list[Row]:
        card = self.search.hits[at]
        words = tuple(word for term in self.search.query.terms for word in term.split())
        rows = [fit(row, width) for row in _receipt(self.game, card, words, width)][:room]
        if chosen:
            rows[0] = (("▸", "key"), *cut(rows[0], 1, width))
        role = f"{'sel ' * chosen}@entry:{card.session}:{card.n}"
        return [*self._headings(at, width), *(tinted(row, role) for row in rows)][-room:]

    def rows(self, at: int, width: int, room: int, *, following: bool) -> list[Row]:
        hits, room = self.search.hits, max(room, 1)
        blocks = {at: self._block(at, width, room, chosen=True)}
        place, spare = place_of(hits[at]), room - len(blocks[at])
        y = self.drawn.get(place, 0 if self.drawn and place < min(self.drawn) else spare)
        y = spare if following else max(min(y, spare), 0)

        def reach(step: int, wanted: int) -> int:
            """Lay hits out in one direction, and say how many of the wanted rows they fill."""
            other, filled = at + step, 0
            while filled < wanted and 0 <= other < len(hits):
                if other not in blocks:
                    blocks[other] = self._block(other, width, room, chosen=False)
                filled += len(blocks[other])
                other += step
            return min(filled, wanted)

        y = reach(1, spare - reach(-1, spare - y))
        reach(-1, spare - y)
        rows: list[Row] = []
        top = sum(len(block) for other, block in blocks.items() if other > at) - y
        self.drawn = {}
        for other in sorted(blocks, reverse=True):
            self.drawn[place_of(hits[other])] = len(rows) - top
            rows += blocks[other]
        return rows[top : top + room]
