"""A session as a page to read: its recap, then its log scene by scene."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import one_line
from apocrypha_tui.exchange.exporting.pictures import embedded
from apocrypha_tui.exchange.prose import escaped, italic, leading, page, paragraphs
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.story.rules.prep import day_played
from apocrypha_tui.features.story.rules.scenes import EndAct, EndScene, StartScene
from apocrypha_tui.features.story.views.recap import recap_heading
from apocrypha_tui.features.table.rules.public import is_public, public_entry
from apocrypha_tui.features.table.state import Journal


def journal_page(
    campaign: str, journal: Journal, recap: str, withheld: Withheld, *, players: bool
) -> str:
    entries = [*(_public_story(journal, withheld) if players else journal.standing())]
    session = journal.opening.session
    began = f" · {day_played([*journal.standing()])}" if entries else ""
    scenes = groupby(_by_scene(journal, entries), key=lambda pair: pair[0])
    return page(
        f"# Session {journal.opening.session}",
        italic(campaign + began),
        "## Recap",
        paragraphs(recap.removeprefix(recap_heading(journal))),
        *(
            f"## {escaped(title)}\n\n"
            + "\n".join(
                _item(
                    entry,
                    entry.pictures if players else withheld.pictures_left(session, entry),
                    secret=not players and not is_public(entry, session, withheld),
                )
                for _, entry in group
            )
            for title, group in scenes
        ),
    )


def _public_story(journal: Journal, withheld: Withheld) -> Iterator[Entry]:
    session = journal.opening.session
    return filter(None, (public_entry(entry, session, withheld) for entry in journal.standing()))


def _by_scene(journal: Journal, entries: list[Entry]) -> Iterator[tuple[str, Entry]]:
    question, number = journal.opening.story.scene_question, 0
    title = f"Continued: {one_line(question)}" if question else "At the table"
    for entry in entries:
        if entry.is_a(StartScene):
            number += 1
            title, entry = f"Scene {number}: {one_line(entry.text)}", replace(entry, text="")
        yield title, entry
        if entry.is_a(EndScene):
            title = f"After scene {number}" if number else "After that scene"


def _item(entry: Entry, pictures: Iterable[str], *, secret: bool) -> str:
    headline, *changes = entry.lines
    marks = [f"by {entry.author}"] if entry.author else []
    if secret:
        marks.append("secret")
    aside = f" {italic('(' + ', '.join(marks) + ')')}" if marks else ""
    lines = [f"- `{entry.at:%H:%M}` {escaped(headline)}{aside}"]
    lines += (f"  > {line}".rstrip() for line in paragraphs(entry.text).splitlines())
    lines += (f"  - {each}" for each in (*map(leading, changes), *embedded(pictures)))
    return "\n".join(lines)


def retrospectives(journal: Journal) -> Iterator[str]:
    """Each act that ended in this session, as Markdown."""
    for entry in journal.standing():
        if entry.is_a(EndAct) and entry.public_lines:
            story = journal.told_before(entry.n).story
            title = f"## Act {story.act}: {escaped(one_line(story.act_question))}"
            yield f"{title}\n{paragraphs(entry.text)}".rstrip()
