"""A session told back to the table: no secrets, and nothing that was undone."""

from collections.abc import Iterable, Iterator

from apocrypha_tui.engine.game import AnyGame
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.public import public_table
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.statistics import Statistics
from apocrypha_tui.engine.table import Table
from apocrypha_tui.engine.text import counted, listing, one_line


def sentence(text: str) -> str:
    text = one_line(text).strip()
    return text if text.rstrip("\"'”’)").endswith((*".!?…。！？",)) else f"{text}."


def recap(game: AnyGame, journal: Journal, rules: Rules) -> str:
    told = _told(journal) or ["Nothing of note was logged."]
    heading = f"Previously, in session {journal.opening.session}:"
    return "\n\n".join([heading, *told, *_still_open(game, journal.table, rules)])


def retrospective(game: AnyGame, journals: Iterable[Journal], table: Table, rules: Rules) -> str:
    """The act so far, from the sessions since it began."""
    story = table.story
    statistics = Statistics(game)
    paragraphs = [f"Act {story.act}: {story.act_question}" if story.act else "The story so far"]
    for journal in journals:
        since = max((e.n for e in journal.standing() if e.kind == "act_start"), default=0)
        statistics.add(journal, rules, since)
        if told := _told(journal, since):
            paragraphs += [f"Session {journal.opening.session}. {told[0]}", *told[1:]]
    for caption, counts in (("Used", statistics.used), ("Strained", statistics.strained)):
        if top := counts.most_common(5):
            names = (f"{name} ({counted(count, 'time')})" for name, count in top)
            paragraphs.append(f"{caption} most: {listing(names)}.")
    return "\n\n".join([*paragraphs, *_still_open(game, table, rules)])


def _told(journal: Journal, since: int = 0) -> list[str]:
    """A paragraph for each scene."""
    paragraphs: list[list[str]] = [[]]
    for entry in journal.settled():
        if entry.n <= since or not entry.public_lines:
            continue
        if entry.kind == "scene_start":
            paragraphs.append([])
        paragraphs[-1] += map(sentence, entry.highlights)
        if entry.kind in _TEXT_IS_TOLD and entry.text:
            paragraphs[-1].append(_TEXT_IS_TOLD[entry.kind] + sentence(entry.text))
    return [" ".join(sentences) for sentences in paragraphs if sentences]


# Told from the entry's own text, so that a correction made in an editor reaches the recap.
_TEXT_IS_TOLD = {
    "note": "",
    "scene_start": "",
    "scene_end": "The answer: ",
    "act_start": "A new act began: ",
    "act_end": "The act ended: ",
    "session_end": "",
}


def _still_open(game: AnyGame, table: Table, rules: Rules) -> list[str]:
    threads = [f"- {sentence(thread)}" for thread in _threads(game, table, rules)]
    return ["\n".join(["Still open:", *threads])] if threads else []


def _threads(game: AnyGame, table: Table, rules: Rules) -> Iterator[str]:
    public = public_table(game, table)
    if public.story.scene_question:
        yield public.story.scene_question
    yield from game.open_threads(public, rules)
    for clock in public.clocks:
        if clock.filled < clock.segments:
            yield f"The clock “{clock.name}” stands at {clock.filled} of {clock.segments}"
