"""The GM's five minutes before a session. It stays short however long the campaign is."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, listing, one_line, shorten
from apocrypha_tui.features.advancement.rules import level_ups_due
from apocrypha_tui.features.advancement.views import is_behind
from apocrypha_tui.features.gear.rules.holdings import times
from apocrypha_tui.features.history.views.sessions import Sessions
from apocrypha_tui.features.history.views.totals import Statistics
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.features.notebook.rules.interface import CardReader
from apocrypha_tui.features.notebook.state import CardLike
from apocrypha_tui.features.story.rules.agreements import agreement_cards, names_agreements
from apocrypha_tui.features.story.rules.plans import read_plan
from apocrypha_tui.features.story.rules.prep import is_long_break, played
from apocrypha_tui.features.story.rules.scenes import session_to_recap
from apocrypha_tui.features.story.rules.speech import NARRATION
from apocrypha_tui.features.story.views.from_the_log import last_words, oracle_answers, secret_notes
from apocrypha_tui.features.story.views.recap import STILL_OPEN, recap_heading, recap_text
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.tracks.rules.describing import in_words
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.markdown.blocks import blocks, plain

MOST_POINTS = 10
_MOST_NAMED = 40
_MOST_LINES_SAID = 12
_SECRET, _SAID, _AGREED = 300, 600, 3_000
"""In characters: a secret note, a line of the conversation, and all of the agreements."""
_MOST_PARAGRAPHS = 5
_PARAGRAPH, _DETAIL, _OPENING = 400, 140, 2_000
"""In characters: a paragraph of the recap, a point's detail, and what is read of a card."""
_IN_THE_LOG = ("earlier ones, which the log has",)
_LINE_MARKS = re.compile(r"^[\s>]*(?:[-*+]\s+)?")
_HAS_TEXT = re.compile(r"(?m)^[^#\s]")
AGREED = "The table's agreements"
_FAIR = 0.7
"""With less than so much of an even share of the rolls, a character has lacked the spotlight."""


class Point(NamedTuple):
    name: str
    detail: str = ""


class Section(NamedTuple):
    title: str
    points: Sequence[Point]
    others: Sequence[str] = ()
    """The names of the points beyond those that are given in full."""

    @property
    def more(self) -> str:
        """A line on the others, if there are any."""
        named, unnamed = self.others[:_MOST_NAMED], len(self.others) - _MOST_NAMED
        rest = [f"{unnamed:,} more"] if unnamed > 0 else []
        return f"Also {listing([*named, *rest])}" if named else ""


class Briefing(NamedTuple):
    last_session: int | None
    """None before the first has been played."""
    last_time: Sequence[str]
    """Paragraphs."""
    sections: Sequence[Section]
    """Only those that have something to say."""


def briefing(
    folder: Sessions, journal: Journal, notebook: NotebookReader, now: datetime
) -> Briefing:
    """`journal` is the open session. Earlier ones are read for last time, and for secret notes."""
    table = journal.table
    over = is_long_break(journal, folder.rules(table), now)
    number = table.session if over else session_to_recap(table)
    sessions, told = [journal], []
    try:
        if number != table.session:
            sessions.insert(0, folder.journal(number))
        if played([*sessions[0].settled()]):
            told = _last_time(recap_text(folder, table, number), sessions[0])
    except Refusal as refusal:
        told = [str(refusal)]
    cards = _Cards(notebook, table)
    sections = (
        _section("Not all of the notebook could be read", _unread(notebook)),
        _agreements(notebook),
        _secret_notes(folder, sessions),
        _oracle_answers(sessions),
        _section("Where things stand", _standing(table)),
        _last_words(sessions),
        _section("What the party holds", _holdings(folder, table)),
        _of_cards("Open threads", cards.still_open("thread"), cards.thread),
        _of_cards("Clues not yet found", cards.still_open("clue"), cards.with_gist),
        _of_cards("Cards not yet revealed", cards.unrevealed(), cards.with_gist),
        _section("Hidden clocks", _hidden_clocks(table)),
        _section("Your own tracks", _gm_tracks(folder, table)),
        _of_cards("Planned scenes", cards.still_open("scene"), cards.plan),
        _section("What troubles the characters", _burdens(folder, table)),
        _section("Levels not yet taken", _levels(folder, table)),
        _section("Your notes on the characters", _notes_on_characters(table)),
        _section("Short of the spotlight", _spotlight(folder, sessions)),
    )
    return Briefing(number if told else None, told, [each for each in sections if each.points])


def _section(title: str, points: Sequence[Point]) -> Section:
    short = [p._replace(detail=shorten(one_line(p.detail), _DETAIL)) for p in points[:MOST_POINTS]]
    return Section(title, short, [*dict.fromkeys(point.name for point in points[MOST_POINTS:])])


def _of_cards(title: str, cards: Sequence[CardLike], point: Callable[[CardLike], Point]) -> Section:
    """Only those that are shown are read."""
    section = _section(title, [point(card) for card in cards[:MOST_POINTS]])
    return section._replace(others=[card.name for card in cards[MOST_POINTS:]])


def _last_time(recap: str, journal: Journal) -> list[str]:
    """The end of the recap. Of a long scene, its question and its answer matter most."""
    story = recap.removeprefix(recap_heading(journal)).partition(STILL_OPEN)[0]
    paragraphs = [" ".join(each.split()) for each in story.split("\n\n") if each.strip()]

    earlier = ["…"] if len(paragraphs) > _MOST_PARAGRAPHS else []
    return [*earlier, *(_ends_of(each, _PARAGRAPH) for each in paragraphs[-_MOST_PARAGRAPHS:])]


def _ends_of(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    start, end = text[: most // 2], text[-most // 2 :]
    return f"{start.rpartition(' ')[0] or start} … {end.partition(' ')[2] or end}"


def _unread(notebook: NotebookReader) -> list[Point]:
    """Without this, a vault that has gone would look like a story with no loose ends."""
    return [Point(each.message) for each in notebook.unread()]


def _agreements(notebook: CardReader) -> Section:
    """Line by line, and not as a gist, since any one line may be someone's limit."""
    lines: list[str] = []
    for card in agreement_cards(notebook):
        with suppress(Refusal):
            lines += _lines_of(notebook.body(card.id))
    lengths = accumulate(map(len, lines))
    points = [Point(line) for line in lines[: max(sum(n <= _AGREED for n in lengths), 1)]]
    more = ["more, which the card has"] if lines[len(points) :] else []
    return Section(AGREED, [Point(shorten(p.name, _AGREED)) for p in points], more)


def _lines_of(markdown: str) -> Iterator[str]:
    """A heading leads into the line after it, but for those that every card has."""
    heading = ""
    for line in filter(None, (plain(_LINE_MARKS.sub("", each)) for each in markdown.split("\n"))):
        if line.startswith("#"):
            title = line.lstrip("# ").removesuffix(":")
            heading = "" if title in ("Known", "GM") or names_agreements(title) else f"{title}: "
        else:
            yield heading + line


def _secret_notes(folder: Sessions, sessions: Sequence[Journal]) -> Section:
    notes = secret_notes(folder, sessions, MOST_POINTS)
    points = [Point(shorten(one_line(note.text), _SECRET)) for note in notes.entries]
    return Section("Your latest secret notes", points, _IN_THE_LOG if notes.has_earlier else ())


def _oracle_answers(sessions: Sequence[Journal]) -> Section:
    """They settle facts of the story, and the recap tells only the public ones."""
    asked = oracle_answers(sessions, MOST_POINTS)
    points = [
        Point(f"{shorten(one_line(entry.text), _DETAIL)} — {entry.drawn.words}")
        for entry in asked.entries
        if entry.drawn
    ]
    return Section("The oracle's latest answers", points, _IN_THE_LOG if asked.has_earlier else ())


def _last_words(sessions: Sequence[Journal]) -> Section:
    said = last_words(sessions, _MOST_LINES_SAID)
    points = [
        Point(e.speaker.name or NARRATION, _ends_of(one_line(e.text), _SAID))
        if e.speaker
        else Point("Roll", shorten(e.lines[0], _DETAIL))
        for e in said.entries
    ]
    return Section("The last scene's words", points, _IN_THE_LOG if said.has_earlier else ())


def _levels(folder: Sessions, table: Table) -> list[Point]:
    due = level_ups_due(folder.game.tracks(folder.rules(table), table), table.party)
    return [Point(who.name, "a level-up is due") for who, _ in due] + [
        Point(who.name, "behind the others")
        for who in table.party
        if is_behind(folder.game, table.party, who)
    ]


def _notes_on_characters(table: Table) -> list[Point]:
    """The latest line of each comes first, since the end may be cut off."""
    notes = ((who.name, table.gm_notes_on(who.id).splitlines()) for who in table.party)
    return [Point(name, " · ".join(filter(None, lines[::-1]))) for name, lines in notes if lines]


def _standing(table: Table) -> list[Point]:
    story = table.story
    foes = [foe.name for foe in table.foes if foe.status == "in_play"]
    clocks = [f"{c.name} {c.filled}/{c.segments}" for c in table.clocks if not c.hidden]
    held = [
        f"{table.holder_of(c)} has {c.name}" for c in table.cards if c.holder and c.kind == "thing"
    ]
    points = (
        Point(f"Act {story.act}", story.act_question),
        Point("Open scene", story.scene_question),
        Point("In play", ", ".join(foes)),
        Point("Clocks", ", ".join(clocks)),
        Point("With the party", ", ".join(ally.name for ally in table.allies)),
        Point("Benched", ", ".join(c.name for c in table.characters if c.status == "benched")),
        Point("Things", ", ".join(reversed(held))),
        Point("Encounters ready", ", ".join(each.name for each in table.ready_encounters)),
    )
    return [point for point in points if point.detail]


def _holdings(folder: Sessions, table: Table) -> list[Point]:
    """Added tracks and items. Cards that someone holds are among where things stand."""
    tracks = folder.game.tracks(folder.rules(table), table)
    holders: list[tuple[str, Holder]] = [("In common", table)]
    for named in (table.groups, table.party, table.allies):
        holders += ((each.name, each) for each in named)
    points = []
    for name, holder in holders:
        held = [in_words(t, holder) for t in tracks.added_to(holder) if _is_holding(t)]
        held += (times(item.name, item.count) for item in holder.items)
        points.append(Point(name, _first_of(held)))
    return [point for point in points if point.detail]


def _is_holding(track: Track) -> bool:
    """Boxes that every character has, such as Harm, say how they are and not what they hold."""
    return track.scope != "gm" and not (track.scope == "everyone" and track.most)


def _first_of(things: Sequence[str]) -> str:
    """As many as a point has room for, and how many more there are."""
    lengths = accumulate(len(thing) + 2 for thing in things)
    shown = max(sum(length <= _DETAIL - len("and 999 more") for length in lengths), 1)
    more = [f"and {len(things) - shown} more"] if things[shown:] else []
    return ", ".join([*things[:shown], *more])


def _gm_tracks(folder: Sessions, table: Table) -> list[Point]:
    tracks = folder.game.tracks(folder.rules(table), table).of_table
    return [
        Point(in_words(track, table)) for track in tracks if track.added and track.scope == "gm"
    ]


def _hidden_clocks(table: Table) -> list[Point]:
    """Those nearest to running out come first."""
    hidden = sorted((c for c in table.clocks if c.hidden), key=lambda c: c.segments - c.filled)
    return [Point(clock.name, f"{clock.filled}/{clock.segments}") for clock in hidden]


def _burdens(folder: Sessions, table: Table) -> list[Point]:
    return [
        Point(burden.subject, f"{burden.deed} ({burden.words})" if burden.words else burden.deed)
        for burden in folder.game.burdens(table, folder.rules(table))
    ]


def _spotlight(folder: Sessions, sessions: Sequence[Journal]) -> list[Point]:
    figures, table = Statistics(folder.game), sessions[-1].table
    for journal in sessions:
        figures += Statistics.of(folder.game, journal, folder.rules)
    party = {who.name for who in table.party}
    shares = [share for share in figures.spotlight(table) if share.name in party]
    rolls = sum(share.rolls for share in shares)
    span = f"since session {sessions[0].table.session} began"
    return [
        Point(share.name, f"{share.rolls} of {counted(rolls, 'roll')} {span}")
        for share in reversed(shares)
        if share.rolls < _FAIR * rolls / len(shares)
    ]


class _Cards:
    def __init__(self, notebook: NotebookReader, table: Table) -> None:
        self._notebook, self._table = notebook, table
        self._states = {state.id: state for state in table.cards}

    def still_open(self, kind: str) -> list[CardLike]:
        """Those that play has touched come first, oldest first, even if their files have gone."""
        touched = (
            self._notebook.get(s.id) or (s if s.revealed else None) for s in self._table.cards
        )
        untouched = (card for card in self._notebook.cards() if card.id not in self._states)
        cards = (card for card in (*touched, *untouched) if card and card.kind == kind)
        return [card for card in cards if not self._is_done(card)]

    def unrevealed(self) -> list[CardLike]:
        """The campaign's own that have any text, and those of a vault that play has touched."""
        return [
            card
            for card in self._notebook.cards()
            if card.kind in ("person", "place", "faction", "thing")
            and (card.id in self._states or not card.in_vault)
            and not self._table.card_state(card).found
            and _HAS_TEXT.search(card.text)
        ]

    def _is_done(self, card: CardLike) -> bool:
        state = self._states.get(card.id)
        return state is not None and (state.found if card.kind == "clue" else state.closed)

    def _body(self, card: CardLike) -> str:
        with suppress(Refusal):
            return self._notebook.body(card.id)
        return ""

    def _gist(self, card: CardLike) -> str:
        opening = blocks(self._body(card)[:_OPENING])
        texts = (
            plain(b.items[0].cells[0] if b.items else b.text)
            for b in opening
            if b.kind != "heading"
        )
        return next(filter(None, texts), "")

    def thread(self, card: CardLike) -> Point:
        state = self._table.card_state(card)
        marks = ("" if state.revealed else "secret", self._table.holder_of(state), self._gist(card))
        return Point(card.name, " · ".join(filter(None, marks)))

    def with_gist(self, card: CardLike) -> Point:
        return Point(card.name, self._gist(card))

    def plan(self, card: CardLike) -> Point:
        plan = read_plan(self._body(card))
        foes = ", ".join(plain(line).partition(":")[0] for line in plan.foes[:MOST_POINTS])
        parts = (plain(plan.question) or self._gist(card), foes and f"with {foes}")
        return Point(card.name, " · ".join(filter(None, parts)))
