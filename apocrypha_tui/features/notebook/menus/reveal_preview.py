"""The preview of a reveal, in which the GM chooses the name and the words that players get."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import partial

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line, shorten, some
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.menus.editing import link_completion
from apocrypha_tui.features.notebook.rules.players_copies import (
    as_read,
    copies_in_sight,
    linked_cards,
    revealed_cards,
)
from apocrypha_tui.features.notebook.rules.players_words import Publisher, with_ids
from apocrypha_tui.features.notebook.rules.revealing import HideCard, RevealCard, usual_name
from apocrypha_tui.features.notebook.state import CardLink, CardRef, Words
from apocrypha_tui.features.pictures.menus.ticking import TickedPictures
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.markdown import UNNAMED
from apocrypha_tui.markdown.blocks import plain
from apocrypha_tui.markdown.pictures import passages_less_pictures
from apocrypha_tui.markdown.secrets import Passage
from apocrypha_tui.ui.dialogs import (
    Block,
    Choice,
    Form,
    Heading,
    MarkdownText,
    Menu,
    Page,
    Paragraph,
    Question,
    Step,
    nothing,
)
from apocrypha_tui.ui.events import Changed
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.phrases import phrase

_ONLY_ITS_NAME = "They get only its name and kind. Press t to tick passages, or e to write some."
_LINE_MARKS = re.compile(r"^(?:[\s>]|(?:#+|[-*+]) )+")
_MOST_LISTED = 40
_LONGEST_LINE = 150


class RevealPreview:
    """It works on the card as it was when this opened, so what is shown is what is published."""

    def __init__(self, gm: Gm, card: Card, then: Callable[[], Step] | None) -> None:
        self._gm, self._card, self._then = gm, card, then
        self._notebook = gm.campaign.notebook
        body = self._notebook.body(card.id)
        self._passages = passages_less_pictures(body, card.name)
        self._pictures = TickedPictures(gm, card, self._changed)
        self._known = self._publisher.known_checksum(card.id, body)
        self._name = usual_name(gm.table, card)
        self._ticked = {n for n, each in enumerate(self._passages) if _is_usual(each)}
        self._typed: str | None = None
        """The GM's own words, which take the place of the ticked passages."""
        if copy := copies_in_sight(gm.table).get(card.id):
            self._go_on_from(copy.words, known_has_changed=copy.known != self._known)
        self._shown = self._words
        """The words as they were last drawn."""

    def _go_on_from(self, published: Words, *, known_has_changed: bool) -> None:
        """What was ticked or written for the last copy is kept, until Known changes."""
        text, places = f"\n\n{with_ids(published)}\n\n", range(len(self._passages))
        words = (with_ids(self._words_of(each.text)) for each in self._passages)
        kept = {n for n, each in zip(places, words, strict=True) if f"\n\n{each}\n\n" in text}
        self._ticked = kept | self._ticked if known_has_changed else kept
        if not known_has_changed and with_ids(self._words) != with_ids(published):
            self._typed = "".join(map(self._as_typed, published))

    def _as_typed(self, part: str | CardLink) -> str:
        if isinstance(part, str):
            return part
        label = self._notebook.label(part.card)
        return f"[[{label}{part.words and '|'}{part.words}]]" if label else UNNAMED

    # What would be published

    @property
    def _publisher(self) -> Publisher:
        return Publisher(self._notebook, self._gm.table)

    @property
    def _markdown(self) -> str:
        if self._typed is not None:
            return self._typed
        return "\n\n".join(filter(None, (self._passages[n].text for n in sorted(self._ticked))))

    def _words_of(self, markdown: str) -> Words:
        return self._publisher.words_under(self._name, self._card, markdown)

    @property
    def _words(self) -> Words:
        return self._words_of(self._markdown)

    # The page

    def page(self) -> Page:
        choices = [
            Choice("reveal it", self._reveal, "enter", closes=True),
            Choice("tick passages", self._passages_menu, "t"),
            Choice("edit", self._words_form, "e"),
            Choice("name", self._name_question, "n"),
        ]
        if self._pictures.any_to_tick:
            choices.insert(2, Choice("pictures", self._pictures.tick, "p"))
        title = "The players will get this, and nothing else"
        return Page(title, self._content, choices, pictures=self._pictures.previews)

    def _content(self, _search: str) -> list[Block]:
        table, card = self._gm.table, self._card
        own = CardRef(id=card.id, name=self._name, kind=card.kind)
        self._shown = self._words
        read = as_read(self._shown, {**copies_in_sight(table), card.id: own})
        blocks: list[Block] = [
            Heading(self._name, card.kind),
            MarkdownText(read) if read else Paragraph(phrase(_ONLY_ITS_NAME, "mixed")),
        ]
        if chosen := self._pictures.chosen:
            with_them = f"With {counted(len(chosen), 'picture')}."
            blocks[1:] = [*blocks[1:] * bool(read), Paragraph(phrase(with_them, "good"))]
        if had := revealed_cards(table).get(card.id):
            before = [f"{had.name} ({had.kind})", *had.known.split("\n")]
            after = [f"{self._name} ({card.kind})", *read.split("\n")]
            blocks += _differences(before, [*after, "other pictures" * self._pictures.differ])
        if had is None or had.name != self._name:
            blocks += self._links_filled_in()
        return [*blocks, *self._withheld()]

    def _links_filled_in(self) -> list[Block]:
        copies = copies_in_sight(self._gm.table).values()
        linking = [copy.name for copy in copies if self._card.id in linked_cards(copy)]
        if not linking:
            return []
        words = f"“{self._name}” will also stand for the links to it in {some(linking)}."
        return [Paragraph(), Paragraph(phrase(words, "mixed"))]

    def _withheld(self) -> list[Block]:
        if self._typed is not None:
            whole = phrase("The rest of the card: only the words above are published.", "dim")
            pictures = (Paragraph(phrase(line, "dim")) for line in self._pictures.left_out())
            return [Paragraph(), Heading("Withheld"), Paragraph(whole), *pictures]
        lines = [*self._pictures.left_out(), *self._withheld_lines()]
        if not lines:
            return []
        more = [f"and {len(lines) - _MOST_LISTED} more"] if lines[_MOST_LISTED:] else []
        listed = (
            Paragraph(phrase(line, "dim"), term=phrase("✗", "threat"))
            for line in (*lines[:_MOST_LISTED], *more)
        )
        return [Paragraph(), Heading("Withheld", "only you see this"), *listed]

    def _withheld_lines(self) -> Iterator[str]:
        """What was cut from the chosen passages comes first, as the likelier surprise."""
        for place in sorted(self._ticked):
            yield from (shorten(one_line(x), _LONGEST_LINE) for x in self._passages[place].left_out)
        unticked = [each for n, each in enumerate(self._passages) if n not in self._ticked]
        for each in sorted(unticked, key=lambda each: not each.known):
            if not each.heading:
                yield _opening(each) + (f" ({each.withheld})" if each.withheld else "")

    def _reveal(self) -> Step:
        card = CardRef.of(self._card)
        command = RevealCard(card=card, name=self._name, words=self._shown, known=self._known)
        chosen = self._pictures.chosen if self._pictures.any_to_tick else None
        self._gm.send(replace(command, pictures=chosen))
        return self._then() if self._then else None

    # Changing it

    def _changed(self) -> None:
        self._gm.events.publish(Changed())

    def _passages_menu(self) -> Menu:
        if not self._passages:
            raise Refusal(
                "Nothing is written on this card: press e to write words for the players."
            )
        return self._checklist()

    def _checklist(self) -> Menu:
        every = enumerate(self._passages)
        unmarked = {
            n for n, each in every if not each.withheld and not (each.heading and each.known)
        }
        choices = [
            *(self._tick_box(place) for place in range(len(self._passages))),
            Choice("Tick all that is not marked secret", partial(self._tick, unmarked), "a"),
            Choice("Tick none", partial(self._tick, set()), "n"),
            Choice("Back to the preview", nothing, "d", closes=True),
        ]
        caption = f"{counted(len(self._ticked), 'passage')} ticked"
        if self._typed is not None:
            caption = "ticking replaces the words that you wrote"
        return Menu("What do the players get?", choices, caption, refresh=self._checklist)

    def _tick_box(self, place: int) -> Choice:
        passage, box = self._passages[place], "x" if place in self._ticked else " "
        words = shorten(one_line(passage.text), 4 * _LONGEST_LINE)
        return Choice(
            f"[{box}] {'# ' if passage.heading else ''}{shorten(_opening(passage), 60)}",
            partial(self._tick, self._ticked ^ {place}),
            price="secret" if passage.withheld and passage.text else "",
            why_not="" if passage.text else "An embedded note or file cannot be published.",
            preview=f"Withheld, as {passage.withheld}: {words}" if passage.withheld else words,
        )

    def _tick(self, places: set[int]) -> None:
        self._ticked, self._typed = places, None
        self._changed()

    def _words_form(self) -> Form:
        about = "Markdown, in which [[Name]] links to a card. The card's file is not changed."
        links = partial(link_completion, self._notebook)
        words = Field("Words", self._markdown, about, multiline=True, links=links)

        def keep(answers: Answers) -> None:
            if answers.changed(words) is not None:
                self._typed = answers[words]
                self._changed()

        return Form("The words that players get", [words], keep)

    def _name_question(self) -> Question:
        def keep(typed: str) -> None:
            self._name = Args([quoted(typed)]).name("the name for players")
            self._changed()

        return Question("Players know it as:", keep, self._name)


def _is_usual(passage: Passage) -> bool:
    return passage.known and not (passage.withheld or passage.heading)


def _opening(passage: Passage) -> str:
    text = passage.text or " ".join(passage.left_out)
    lines = (plain(_LINE_MARKS.sub("", line)) for line in text[: 4 * _LONGEST_LINE].split("\n"))
    words = " · ".join(filter(None, lines)) or one_line(text)
    return shorten(words, _LONGEST_LINE)


def _differences(before: list[str], after: list[str]) -> list[Block]:
    before, after = [*filter(None, before)], [*filter(None, after)]
    lines: list[Block] = []
    for how, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if how != "equal":
            lines += (Paragraph(phrase(x, "dim"), term=phrase("-")) for x in before[start:end])
            lines += (
                Paragraph(phrase(x, "good"), term=phrase("+")) for x in after[new_start:new_end]
            )
    same = Paragraph(phrase("None: they have this already.", "dim"))
    return [Paragraph(), Heading("Changes", "from the copy that players have"), *(lines or [same])]


def players_copies(gm: Gm) -> Menu:
    """It lists a card whose file has gone, too, so that the GM can still hide it."""
    cards = revealed_cards(gm.table)
    if not cards:
        raise Refusal("No card is revealed yet.")

    def read(card: CardRef) -> Page:
        shown = cards[card.id]
        hide = Choice("hide it", partial(gm.send, HideCard(card=card)), "h", closes=True)
        blocks: list[Block] = [Heading(shown.name, shown.kind), MarkdownText(shown.known)]
        views = [*map(gm.campaign.pictures.copy_preview, shown.pictures)]
        return Page("The players have this", lambda _: blocks, [hide], pictures=lambda: views)

    choices = [
        Choice(
            shown.name,
            partial(read, CardRef.of(state)),
            price=shown.kind,
            preview=shorten(one_line(shown.known), 2 * _LONGEST_LINE),
        )
        for state in reversed(gm.table.cards)
        if (shown := cards.get(state.id))
    ]
    return Menu("What the players have", choices, "latest first", searchable=True)
