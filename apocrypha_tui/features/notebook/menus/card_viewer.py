"""One card at a time, with the moments of every session that name it."""

import re
from collections.abc import Iterator, Sequence

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, one_line
from apocrypha_tui.features.history.views.receipts import receipt_of_summary
from apocrypha_tui.features.history.views.search import Search, place_of
from apocrypha_tui.features.history.views.summaries import EntrySummary
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.files.text.matching import best_match
from apocrypha_tui.features.notebook.files.text.properties import properties_of
from apocrypha_tui.features.notebook.files.text.titles import title_heading, title_in
from apocrypha_tui.features.notebook.menus.editing import KeptEdit
from apocrypha_tui.features.notebook.rules.players_words import Publisher
from apocrypha_tui.features.notebook.views.card_views import CardView, Moment, Moments, ToLog
from apocrypha_tui.features.notebook.views.rows import card_row
from apocrypha_tui.features.pictures.state import PictureSource
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.ui.phrases import Phrase, joined, phrase
from apocrypha_tui.ui.pictures import PictureView

# Characters of text, moments and backlinks: for a card passed in a list, and one being read.
_GLANCE = 2_500, 12, 20
_WHOLE = 40_000, 200, 500
_CUT = "\n\n*The card goes on: the editor shows all of it.*"
_CUT_BEFORE = "*The card begins earlier: the editor shows all of it.*\n\n"
_MOST_TAGS = 30
_EMPTY_PART = re.compile(r"(?m)^## (?:Known|GM)\s*(?=^## |\Z)")
_CHANGED = "Known has changed since it was revealed. Reveal it anew to give players the new words."
_CLOSED = {"clue": "ticked off", "scene": "played or set aside"}
_OPEN = {"clue": "not found yet", "thread": "open", "scene": "planned"}


class CardViewer(Search):
    def __init__(self, gm: Gm) -> None:
        self._gm = gm
        self.notebook = gm.campaign.notebook
        self._view: tuple[object, CardView | None] = None, None
        self._changes = 0
        super().__init__(gm.campaign)

    def catch_up(self) -> None:
        self._changes += 1
        super().catch_up()

    def view(self, card: CardId, *, whole: bool, terms: tuple[str, ...] = ()) -> CardView | None:
        """None if the card has gone. Of a long card, it is the part that has the `terms`."""
        wanted = card, whole, terms, self._changes, self.notebook.version, len(self.left)
        if wanted != self._view[0]:
            try:
                self._view = wanted, self._made(card, terms, *(_WHOLE if whole else _GLANCE))
            except Refusal:
                self._view = wanted, None
        return self._view[1]

    def _made(
        self, wanted: CardId, terms: tuple[str, ...], letters: int, moments: int, links: int
    ) -> CardView | None:
        notebook, table = self.notebook, self._gm.table
        if (card := notebook.get(wanted)) is None:
            return None
        markdown = _part_of(_for_reading(card, notebook.linked_markdown(wanted)), terms, letters)
        changed = Publisher(notebook, table).known_has_changed(wanted, card.text)
        return CardView(
            card_row(table, card, card.text)._replace(changed=changed),
            joined(self._about(card)),
            (*([_CHANGED] if changed else ()), *self._problems(card)),
            markdown,
            tuple(card_row(table, each, "") for each in notebook.backlinks(wanted)[:links]),
            self._moments(card, notebook.moments(wanted, self.hits), moments),
            tuple(self._pictures(card)),
            joined(_properties(card)),
            terms,
        )

    def _pictures(self, card: Card) -> Iterator[PictureView]:
        pictures = self._gm.campaign.pictures
        for each in pictures.of_card(card.id):
            if not each.is_remote:
                label = each.file.rpartition("/")[2] + (" · secret" if each.withheld else "")
                yield pictures.preview(PictureSource(file=each.file, card=card.id), label)

    def _about(self, card: Card) -> Iterator[Phrase]:
        table = self._gm.table
        state = table.card_state(card)
        yield phrase("for search only" if card.search_only else card.kind, "dim")
        if state.revealed:
            name = table.as_published(state).name
            called = "" if name == card.name else f" as {name}"
            yield phrase(("found" if card.kind == "clue" else "revealed") + called, "good")
        elif card.kind != "scene":
            yield phrase("secret", "threat")
        pinned = any(each.id == card.id for each in table.scene_cards)
        if state.closed and pinned and card.kind == "scene":
            yield phrase("begun", "good")
        elif state.closed:
            how = f": {one_line(state.how)}" if state.how else ""
            yield phrase(_CLOSED.get(card.kind, "closed") + how, "good")
        elif not (card.kind == "clue" and state.found):
            yield phrase(_OPEN.get(card.kind, ""), "mixed")
        if holder := table.holder_of(state):
            yield phrase(f"{holder} has it")
        if ally := table.ally_of(card.id):
            yield phrase("with the party" + ("" if ally.name == card.name else f" as {ally.name}"))
        if pinned:
            yield phrase("in this scene", "title")
        if card.aliases:
            yield phrase(f"also {', '.join(card.aliases)}", "dim")
        if card.in_vault or self.notebook.label(card.id) != card.name:
            yield phrase(one_line(card.where), "dim")

    def _problems(self, card: Card) -> Iterator[str]:
        if KeptEdit(self.notebook, card.id).exists:
            yield "An edit was not saved. Edit the card to go on with it."
        if card.fault:
            yield one_line(f"Its front matter is passed over ({card.fault}).")

    def _moments(self, card: Card, found: Sequence[EntrySummary], most: int) -> Moments:
        game = self.bus.game
        latest = tuple(Moment(place_of(e), receipt_of_summary(game, e)) for e in found[:most])
        return Moments(latest, len(found), ToLog(card.name), bool(self.left))


def _properties(card: Card) -> Iterator[Phrase]:
    tags = " ".join(f"#{tag}" for tag in card.tags[:_MOST_TAGS])
    yield phrase(one_line(tags) + (" …" if card.tags[_MOST_TAGS:] else ""), "dim")
    for name, value in properties_of(card):
        yield (*phrase(f"{name}: ", "dim"), *phrase(value))


def _part_of(markdown: str, terms: Sequence[str], letters: int) -> str:
    """At most so many letters: from the start, or from before the match if that is further on."""
    start = 0
    if len(markdown) > letters and (match := best_match(markdown, terms)):
        at = sum(len(line) + 1 for line in markdown.split("\n")[: match.line]) + match.column
        if at > letters * 0.9:
            earliest = at - letters // 2
            breaks = (markdown.find(gap, earliest, at) for gap in ("\n\n", "\n", " "))
            start = next((place for place in breaks if place >= 0), earliest)
    part = markdown[start : start + letters]
    if len(markdown) > start + letters:
        part = (part.rpartition(" ")[0] or part) + _CUT
    return _CUT_BEFORE + part if start else part


def _for_reading(card: Card, markdown: str) -> str:
    """Without a title that repeats its name, or a new card's empty parts. A missing link asks."""
    if (title := title_heading(markdown)) and identity(title_in(title[2])) == identity(card.name):
        # A heading with a link or an emoji says more than the name.
        markdown = (
            markdown
            if title[2].strip("*_ ") != title_in(title[2])
            else markdown[: title.start()] + markdown[title.end() + 1 :]
        )
    return _EMPTY_PART.sub("", markdown).replace("](new:", "?](new:")
