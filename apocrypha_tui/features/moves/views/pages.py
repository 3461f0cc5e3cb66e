"""Moves on a character's sheet, in the rules reference and under the grid."""

from collections.abc import Iterator

from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import capital
from apocrypha_tui.features.moves.rules.catalog import Move, moves_of
from apocrypha_tui.features.moves.views.words import MoveArticle, Wording, article
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.ui.dialogs import Block, Heading, Paragraph
from apocrypha_tui.ui.phrases import Phrase, Span, joined, phrase


def wording_for(state: ViewState, who: Character) -> Wording:
    return Wording(state.game, state.rules, state.table, who)


def _results(move: MoveArticle) -> Iterator[Phrase]:
    for label, words in move.results:
        yield (Span(f"{label}: ", "dim"), Span(words)) if label else phrase(words)


def move_blocks(move: MoveArticle) -> Iterator[Block]:
    yield Paragraph(joined([phrase(move.name, bold=True), phrase(move.terms, "dim")]))
    lines = (phrase(move.when, italic=True), *_results(move))
    yield from (Paragraph(line, indent=1) for line in lines if line)


def sheet_blocks(state: ViewState, who: Character) -> list[Block]:
    if not (moves := moves_of(state.rules, who)):
        return []
    wording = wording_for(state, who)
    blocks = (block for move in moves for block in move_blocks(article(wording, move)))
    return [Paragraph(), Heading("Moves"), *blocks]


def move_details(state: ViewState, who: Character, move: Move) -> tuple[Phrase, ...]:
    """Most important first, since there may be room for only two lines."""
    wording = wording_for(state, who)
    whole, lack = article(wording, move), wording.lack(move)
    terms = phrase(lack, "bad") or phrase(capital(whole.terms), "dim")
    return (*filter(None, (phrase(whole.when, italic=True), terms)), *_results(whole))
