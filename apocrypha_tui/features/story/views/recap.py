"""A session told back to the table: no secrets, and nothing that was undone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait, kind_for
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.adversaries.rules.entering import DefeatFoe
from apocrypha_tui.features.history.rules.notes import Note
from apocrypha_tui.features.history.state import Rewording
from apocrypha_tui.features.history.views.sessions import Sessions
from apocrypha_tui.features.history.views.totals import RulesAt, Statistics
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld, clock_in_prose
from apocrypha_tui.features.notebook.rules.recap_sentences import (
    open_threads,
    with_cards_told_together,
)
from apocrypha_tui.features.rolls.rules.commands import Overrule
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.story.rules.agreements import names_agreements
from apocrypha_tui.features.story.rules.prep import after_the_end, spare_characters
from apocrypha_tui.features.story.rules.scenes import (
    EditRecap,
    EndAct,
    EndScene,
    EndSession,
    StartAct,
    StartScene,
    session_to_recap,
)
from apocrypha_tui.features.story.rules.statements import (
    Statement,
    sentence,
    sentences,
    with_groups_told_once,
)
from apocrypha_tui.features.story.views.gains_and_losses import gains_and_losses
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.public import is_public, public_foes, public_table
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.tracks.rules.clocks import AddClock

STILL_OPEN = "Still open:"
_NOTHING = "Nothing of note was logged."
_TIMES = {1: "once", 2: "twice"}
# Told from the entry's own text, so that a correction made in an editor reaches the recap.
_BEFORE_ITS_TEXT = {
    kind_for(Note): "",
    kind_for(EndScene): "The answer: ",
    kind_for(StartAct): "A new act began, with a larger question: ",
    kind_for(EndAct): "The act came to its end: ",
    kind_for(EndSession): "",
}


@dataclass
class _Passage:
    """A scene, or what happened between two."""

    question: str = ""
    resumed: bool = False
    statements: list[Statement] = field(default_factory=list)
    afterword: list[Statement] = field(default_factory=list)
    """What is told of acts, which must not come between a scene's question and its answer."""


def recap_heading(journal: Journal) -> str:
    return f"Previously, in session {journal.opening.session}:"


def recap(game: Game, journal: Journal, rules: Rules, today: Table | None = None) -> str:
    """For an earlier session, give `today`, the latest table."""
    withheld = Withheld.at(today or journal.table)
    told = _told(game, journal, [*journal.settled()], withheld)
    told += gains_and_losses(game, journal, rules, withheld)
    table = withheld.table_of(journal, today or journal.table)
    prepared = {e.clock for e in after_the_end([*journal.standing()]) if e.is_a(AddClock)}
    table = replace(table, clocks=tuple(c for c in table.clocks if c.id not in prepared))
    still_open = _still_open(game, table, rules)
    return "\n\n".join([recap_heading(journal), *(told or [_NOTHING]), *still_open])


def edited_recap(game: Game, journal: Journal, session: int, today: Table) -> str:
    """The table's own telling of `session`, if this journal holds one."""
    for entry in reversed([e for e in journal.standing() if e.is_a(EditRecap)]):
        story = journal.told_after(entry.n).story
        if story.recap_of == session:
            # A telling made in the middle of its own session cannot cover the rest of it.
            own = journal.opening.session == session
            rest = [e for e in journal.settled() if own and e.n > entry.n]
            withheld = Withheld.at(today)
            return "\n\n".join([withheld.recap(story.recap), *_told(game, journal, rest, withheld)])
    return ""


def retrospective(game: Game, journals: Iterable[Journal], table: Table, rules_at: RulesAt) -> str:
    """The open act, or else the last one, from the sessions since it began."""
    story, statistics = table.story, Statistics(game)
    question, paragraphs = story.act_question, []
    for journal in journals:
        span = _within_act(journal, story.act)
        entries = [e for e in journal.settled() if e.n in span]
        statistics += Statistics.of(game, journal, rules_at, span)
        if start := next((e for e in entries if e.is_a(StartAct)), None):
            question = question or start.text
        if told := _told(game, journal, [e for e in entries if e is not start], Withheld.at(table)):
            paragraphs += [f"Session {journal.opening.session}. {told[0]}", *told[1:]]
    for how, top in (("used", statistics.most_used(5)), ("stressed", statistics.most_strained(5))):
        if top:
            lines = (f"- {name}, {_TIMES.get(count, f'{count} times')}." for name, count in top)
            paragraphs.append("\n".join([f"The {game.options} {how} most:", *lines]))
    heading = f"Act {story.act}: {one_line(question)}" if story.act else "The story so far:"
    # The heading has asked the act's question already.
    table = replace(table, story=replace(story, act_question=""))
    return "\n\n".join([heading, *paragraphs, *_still_open(game, table, rules_at(table))])


def _within_act(journal: Journal, act: int) -> range:
    """The numbers of a session's entries that belong to the campaign's latest act."""
    first = max((e.n for e in journal.standing() if e.is_a(StartAct)), default=0)
    opening = journal.opening.story
    if act == 1 and not opening.act:
        first = 0
    elif act and not first and not opening.act_question:
        return range(0)
    ends = (e.n for e in journal.standing() if e.is_a(EndAct) and e.n > first)
    return range(first, next(ends, len(journal.entries)) + 1)


def _told(game: Game, journal: Journal, entries: list[Entry], withheld: Withheld) -> list[str]:
    """A paragraph for each scene."""
    before = journal.told_before(entries[0].n) if entries else journal.opening
    passages = [_Passage(before.story.scene_question, resumed=True)]
    prep = {entry.n for entry in after_the_end([*journal.standing()])}
    spares = spare_characters(journal)
    for entry in entries:
        if spares and entry.who and spares.issuperset(entry.who) and not entry.has(Trait.NOTE):
            continue
        if entry.n in prep or not is_public(entry, journal.opening.session, withheld):
            continue
        if entry.is_a(StartScene):
            passages.append(_Passage(entry.text))
        told = _statements(game, journal, withheld.with_published_name(entry))
        told = [s for s in told if not (s.of_a_card and names_agreements(s.of_a_card.name))]
        if entry.is_a(DefeatFoe) and told:
            # How it was defeated says more than that it was.
            told[0] = told[0]._replace(defeat=bool(told[0].subjects))
            earlier, foe = passages[-1].statements, told[0].subjects
            passages[-1].statements = [c for c in earlier if not (c.vague and c.subjects == foe)]
        if entry.is_a(StartAct, EndAct) and passages[-1].question:
            passages[-1].afterword += told
        else:
            passages[-1].statements += told
        if entry.is_a(EndScene, EndSession):
            passages.append(_Passage())
    for passage in passages:
        statements = with_cards_told_together(with_groups_told_once(passage.statements))
        passage.statements = statements + passage.afterword
    passages = [p for p in passages if p.statements or (p.question and not p.resumed)]
    scenes = [p for p in passages if p.question]
    return [" ".join([*_lead(p, scenes), *sentences(p.statements)]) for p in passages]


def _lead(passage: _Passage, scenes: list[_Passage]) -> Iterator[str]:
    if not passage.question:
        return
    if passage.resumed:
        yield "We picked up where we had left off:"
    elif passage is scenes[0]:
        yield "It began with a question:"
    else:
        yield "And last:" if passage is scenes[-1] and scenes[2:] else "Then:"
    yield sentence(passage.question)


def _statements(game: Game, journal: Journal, entry: Entry) -> list[Statement]:
    statements = [*map(Statement.of, entry.highlights)]
    if entry.kind in _BEFORE_ITS_TEXT:
        words = _BEFORE_ITS_TEXT[entry.kind] + entry.text
        return [*statements, Statement.verbatim(words)] if entry.text else statements
    if not statements:
        return []
    if entry.text and entry.has(Trait.LEADS_TO_TEXT):
        return [_with(statements[0], f": {entry.text}")]
    if roll := entry.roll:
        # The deed comes before what it led to.
        statements.sort(key=lambda statement: statement.subjects != (roll.name,))
        outcome = game.rolls.outcome_of(roll)
        stakes = one_line(journal.as_told(journal.entries[(entry.amends or entry.n) - 1]).text)
        if stakes and outcome.tone in ("triumph", "disaster"):
            statements[0] = _with(statements[0], f" (“{stakes.removesuffix('.')}”)")
        if entry.amends is None or entry.is_a(Overrule):
            return statements
    if entry.text and not any(statement.explained for statement in statements):
        statements[-1] = _with(statements[-1], f": {entry.text}")._replace(
            explained=True, vague=False
        )
    return statements


def _with(statement: Statement, more: str) -> Statement:
    return statement._replace(deeds=(statement.deeds[0] + more,), of_a_card=None)


def _still_open(game: Game, table: Table, rules: Rules) -> list[str]:
    threads = [f"- {thread}" for thread in sentences(_threads(game, table, rules))]
    return ["\n".join([STILL_OPEN, *threads])] if threads else []


def _threads(game: Game, table: Table, rules: Rules) -> Iterator[Statement]:
    public = public_table(game, table, rules)
    story = public.story
    for what, question in (("act", story.act_question), ("scene", story.scene_question)):
        if question:
            yield Statement.verbatim(f"The {what}'s question: {question}")
    threads = [
        (shown.name, table.holder_in_party(card))
        for card in table.cards
        if card.revealed
        and not card.closed
        and (shown := table.as_published(card)).kind == "thread"
    ]
    if in_common := [name for name, holder in threads if not holder]:
        yield Statement.verbatim(open_threads(in_common))
    for name, holder in threads:
        if holder:
            yield Statement.verbatim(f"{open_threads([name])}, for {holder}")
    foes = [foe.name for foe in public_foes(table) if not foe.defeated]
    if len(foes) == 1 and foes[0].endswith("s"):
        # It may be Silas or the Wax Rats, and this is right for both.
        yield Statement.verbatim(f"We have yet to deal with {foes[0]}")
    else:
        yield from (Statement((name,), ("is still to be dealt with",)) for name in foes)
    yield from map(Statement.of, game.open_threads(public, rules))
    for clock in public.clocks:
        if clock.filled < clock.segments:
            at = f"{clock.filled} of {clock.segments}"
            yield Statement.verbatim(f"{clock_in_prose(clock.name)} stands at {at}")


def recap_text(folder: Sessions, table: Table, session: int | None = None) -> str:
    """The recap of a session, as edited if it was. `table` is the campaign's latest."""
    number, after = session_to_recap(table) if session is None else session, None
    if 0 < number < table.session:
        with suppress(Refusal):
            after = folder.journal(number + 1)
    try:
        journal = folder.journal(number)
    except Refusal:
        if after and (edited := edited_recap(folder.game, after, number, table)):
            return edited
        raise
    return recap_of(folder, table, journal, after)


def recap_of(folder: Sessions, table: Table, journal: Journal, after: Journal | None) -> str:
    """The same, for whoever has read the session and the one `after` it, which may edit it."""
    game, number = folder.game.under(folder.rules(journal.table)), journal.opening.session
    edited = edited_recap(game, after, number, table) if after else ""
    if edited := edited or edited_recap(game, journal, number, table):
        return _with_corrected_words(edited, journal, table.rewordings)
    return recap(game, journal, folder.rules(journal.table), table)


def _with_corrected_words(recap: str, journal: Journal, rewordings: Sequence[Rewording]) -> str:
    """An edited recap begins as a copy, so it may quote words that have been corrected since."""
    told = {entry.n: entry.text for entry in journal.standing() if entry.public_lines}
    for n, was in _earlier_words(journal, rewordings):
        if not was or was in told.values():
            continue
        new = sentence(told[n]) if told.get(n) else ""
        if sentence(was) in new and new in recap:
            continue
        # Only as a whole sentence, so that a short text cannot match within another.
        forms = "|".join(re.escape(sentence(each)) for each in (was, one_line(was)))
        quoted = re.compile(rf"(?:^|(?<=[.!?…:”] ))(?:{forms})(?: |$)", re.MULTILINE)
        parts = quoted.split(recap)
        if parts[1:]:
            recap = re.sub(r"(?m) +$", "", (f"{new} " if new else "").join(parts)).strip()
    return recap


def _earlier_words(journal: Journal, rewordings: Sequence[Rewording]) -> Iterator[tuple[int, str]]:
    """Every text that each corrected entry has had."""
    yield from ((r.n, r.was) for r in rewordings if r.session == journal.opening.session)
    for _, revision in journal.corrections():
        if not (revision.session or revision.follows):
            forms = (*journal.entries[revision.of - 1 : revision.of], *revision.versions)
            yield from ((e.n, e.text) for e in forms if e.n == revision.of and e.public_lines)


def retrospective_text(folder: Sessions, table: Table) -> str:
    skipped: list[str] = []
    journals = folder.journals(skipped, since=table.story.act_session)
    told = retrospective(folder.game.under(folder.rules(table)), journals, table, folder.rules)
    gap = '(A session could not be read and is left out: "apocrypha-tui check" says why.)'
    return f"{told}\n\n{gap}" if skipped else told
