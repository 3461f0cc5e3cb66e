"""Correcting an earlier entry: changing it, rewording it or taking it out, after a preview.

Each dialog holds its entry by session and number, so it keeps it while others are added.
"""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry, Revision
from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.features.history.rules.correcting import Replace, Retract, Reword
from apocrypha_tui.features.history.rules.notes import Note, SecretNote
from apocrypha_tui.features.history.rules.rewording import words_of
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.ui.dialogs import (
    BackToTable,
    Block,
    Choice,
    CommandLine,
    Form,
    Heading,
    Menu,
    Page,
    Paragraph,
    Question,
    Step,
    Verdict,
)
from apocrypha_tui.ui.fields import Answers
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.ui.phrases import phrase

_LATEST = 40
"""How many entries the table's key lists. The full log reaches the rest."""
_HEADLINE = 62
_UNCHANGED = "Change a field first: this is the entry as it stands."


def latest_entries(gm: Gm) -> Menu:
    """The newest first, so that the digit is how many actions ago it was."""
    journal, session = gm.bus.journal, gm.table.session
    entries = (e for e in journal.latest_first() if not e.has(Trait.STARTS_SESSION))
    told = (e for e in entries if e.revision is None or e.revision.follows)
    choices = [
        Choice(
            shorten(_headline(entry), _HEADLINE),
            partial(ways_to_correct, gm, session, entry.n),
            price=f"entry {entry.n}",
            preview=entry.line,
        )
        for entry in islice(told, _LATEST)
    ]
    if not choices:
        raise Refusal("This session has nothing to correct yet: the full log has the earlier ones.")
    return Menu("Correct which entry?", choices, "newest first")


def _headline(entry: Entry) -> str:
    return " — ".join(filter(None, (entry.lines[0], one_line(entry.text))))


def ways_to_correct(gm: Gm, session: int, n: int) -> Menu:
    is_open = session == gm.table.session
    entry = (
        gm.bus.journal.entry_to_correct(n)
        if is_open
        else gm.campaign.folder.journal(session).standing_entry(n)
    )
    name = f"entry {n if is_open else f'{session}.{n}'}"
    retract = Retract(entry=n, session=None if is_open else session)
    preview = partial(_preview, gm, f"Take out {name}?", entry, retract, "take it out")
    reword = Choice(
        "Reword its text" if words_of(entry) else "Give it a text",
        partial(_ask_words, gm, name, entry, None if is_open else session),
        "w",
        preview=entry.line,
    )
    if is_open:
        correct = _correct(gm, entry)
    else:
        why_not = "Its session is over: any text can be reworded, and a note taken out."
        correct = Choice("Change what happened", lambda: None, "c", why_not=why_not)
    choices = [correct, reword, offer(gm, "Take it out", retract, "x", run=preview)]
    # The cursor starts on the first, so that it says why if it cannot be had.
    title = shorten(f"{name.capitalize()}: {_headline(entry)}", _HEADLINE + 8)
    return Menu(title, choices, "ways to correct it", selected=0 if is_open else 1)


def _ask_words(gm: Gm, name: str, entry: Entry, session: int | None) -> Question:
    def answer(typed: str) -> Step:
        if not typed or typed == words_of(entry):
            return None
        reword = Reword(entry=entry.n, session=session, text=require_short(typed))
        return _preview(gm, f"Reword {name}?", entry, reword, "reword it")

    return Question(f"Words of {name}:", answer, words_of(entry), "text")


# Correcting


def _correct(gm: Gm, entry: Entry) -> Choice:
    try:
        then, command = gm.bus.before_entry(entry.n), _command_of(gm, entry)
    except Refusal as refusal:
        return Choice("Change what happened", lambda: None, "c", why_not=refusal.brief)
    correction = None
    if command and not entry.has(Trait.OUTSIDE_STORY):
        correction = correction_form(then, command)
    if correction:
        return Choice(
            "Change what happened", partial(_form, gm, entry, correction), "c", preview=entry.line
        )
    prompt = BackToTable(CommandLine(f"replace {entry.n} with "))
    return Choice("Type a command in its place", lambda: prompt, "c", preview=entry.line)


def _command_of(gm: Gm, entry: Entry) -> Command | None:
    """A note is all in its text, so it needs no recorded command."""
    if entry.has(Trait.NOTE) and not entry.speaker:
        return (Note if entry.public_lines else SecretNote)(text=entry.text)
    return gm.bus.command_of(entry)


def _form(gm: Gm, entry: Entry, correction: CorrectionForm) -> Form:
    def unchanged(answers: Answers) -> bool:
        return all(answers[field] == at_first[field] for field in correction.fields)

    def replacement(answers: Answers) -> Replace:
        if unchanged(answers):
            raise Refusal(_UNCHANGED)
        saved = gm.bus.saved(correction.build(answers))
        return Replace(entry=entry.n, command=saved, text=saved.text)

    def review(answers: Answers) -> Verdict:
        if unchanged(answers):
            return Verdict(entry.line, "dim")
        return gm.preview(replacement(answers))

    def submit(answers: Answers) -> Page:
        again = partial(dataclasses.replace, form, begun=answers)
        return _preview(gm, f"{form.title}?", entry, replacement(answers), "correct it", again)

    form = Form(f"Correct entry {entry.n}", correction.fields, submit, review)
    at_first = FormState(form).answers
    return form


# The preview


def _preview(
    gm: Gm,
    title: str,
    entry: Entry,
    command: Retract | Replace | Reword,
    label: str,
    back_to_form: Callable[[], Step] | None = None,
) -> Page:
    """A page, since there may be any amount to read. It follows the table until it is accepted."""
    gm.preview(command)

    def content(_: str) -> list[Block]:
        return [*_effects(gm, entry, command)]

    choices = [Choice(label, partial(gm.send, command), "enter", closes=True)]
    if back_to_form:
        choices.append(Choice("back to the form", back_to_form, "e", closes=True))
    return Page(title, content, choices)


def _effects(gm: Gm, entry: Entry, command: Retract | Replace | Reword) -> Iterator[Block]:
    result = gm.bus.rehearse(command)
    revision = result.revision or Revision(of=entry.n)
    versions = {version.n: version for version in revision.versions}
    yield Heading("As it stands")
    yield Paragraph(phrase(entry.line))
    if isinstance(command, Reword):
        yield from _section("Its new words", [Paragraph(phrase(command.text, "good"))])
    elif isinstance(command, Replace):
        yield from _section("Corrected", [Paragraph(phrase(versions[entry.n].line, "good"))])
    today = [Paragraph(phrase(line, "mixed"), term=phrase("-")) for line in result.lines[1:]]
    if not isinstance(command, Reword):
        yield from _section("The table now", today or [Paragraph(phrase("No figure changes."))])
    told = {each.n: each for each in gm.bus.journal.standing()}
    also_out = [_numbered(told[n]) for n in revision.retracts if n != entry.n]
    yield from _section("Taken out with it", also_out)
    later = (new for n, new in versions.items() if revision.session or n != entry.n)
    differ = [_numbered(new) for new in later if new.line != told[new.n].line]
    yield from _section("Later entries, as they will read", differ)


def _section(title: str, paragraphs: list[Paragraph]) -> list[Block]:
    return [Paragraph(), Heading(title), *paragraphs] if paragraphs else []


def _numbered(entry: Entry) -> Paragraph:
    return Paragraph(phrase(entry.line), term=phrase(str(entry.n), "dim"))
