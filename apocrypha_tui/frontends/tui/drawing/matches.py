"""Marking what a search has found."""

from itertools import groupby

from apocrypha_tui.features.history.views.search import matching_letters
from apocrypha_tui.frontends.tui.drawing.rows import Row, plain


def with_matches(row: Row, words: tuple[str, ...]) -> Row:
    """The row with what was searched for standing out."""
    found = matching_letters(plain(row), words)
    if not found:
        return row
    runs, start = [], 0
    for run in row:
        letters = enumerate(run.text, start)
        for matches, group in groupby(letters, key=lambda letter: letter[0] in found):
            piece = run.with_text("".join(letter for _, letter in group))
            runs.append(piece._replace(tone="resource", band="badge") if matches else piece)
        start += len(run.text)
    return tuple(runs)
