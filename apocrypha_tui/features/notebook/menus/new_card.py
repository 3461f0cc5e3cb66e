"""Writing a new card: from nothing, from a name that is given, or from a name in a note."""

import re
import textwrap
from collections.abc import Callable
from functools import partial
from itertools import islice

from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.text import identity, one_line
from apocrypha_tui.features.notebook.menus.editing import link_completion
from apocrypha_tui.features.notebook.rules.cards import AddCard, PinCard
from apocrypha_tui.features.notebook.state import CARD_KINDS, CardRef
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.markdown.links import links_in, with_links_replaced
from apocrypha_tui.ui.dialogs import Form, Step, Verdict
from apocrypha_tui.ui.fields import NO_YES, Answers, Field

Made = Callable[[CardId], object]
"""Told of the card once it has been written."""

_RECENT_ENTRIES = 10
_MOST_NAMES = 6
_LONGEST_NAME = 64
_KINDS = "A thread is a promise, a debt, a goal or a reminder."
_KINDS_OF_A_NOTE: tuple[CardKind, ...] = ("thread", "clue", "note")
_A_LINK = "\0"
_PIECE = re.compile(r"(?P<word>[^\W\d_][\w'’-]*)|\S")
_NOT_NAMES = (
    "a after an and as at before but he her here his i if in it its my no nobody not on one our "
    "she so some someone that the their then there they this to two we what when where who why "
    "with yes you"
)


def names_in(text: str) -> list[str]:
    """Links, and runs of words in capitals. A lone word that only opens a sentence comes last."""
    sure: list[str] = []
    unsure: list[str] = []
    run: list[str] = []
    opens_sentence = True
    links = links_in(text)
    for piece in _PIECE.finditer(with_links_replaced(text, lambda _: _A_LINK) + "."):
        word = re.sub(r"['’]s$", "", piece["word"] or "")
        if word[:1].isupper() and word.lower() not in _NOT_NAMES.split():
            run.append(word)
            if word == piece["word"]:
                continue
        if run:
            (unsure if opens_sentence and not run[1:] else sure).append(" ".join(run))
        if piece[0] == _A_LINK and (link := next(links, None)) and link.target:
            sure.append(link.target)
        run, opens_sentence = [], piece[0] in ".!?:"
    return [*sure, *unsure]


def _without_cards(gm: Gm, texts: list[str]) -> dict[str, str]:
    """The names that nobody and nothing has yet, each with the text that it is in."""
    present = [*(who.name for who in gm.table.characters), *(foe.name for foe in gm.table.foes)]
    taken = {word for name in present for word in identity(name).split()}
    found: dict[str, str] = {}
    for text in texts:
        for name in names_in(text):
            known = set(identity(name).split()) <= taken or gm.campaign.notebook.named_in(name)
            if not known and len(found) < _MOST_NAMES:
                found.setdefault(name, one_line(text))
    return found


def _name_from(note: str) -> str:
    """Its first sentence, cut at a word if it is too long for a name."""
    sentence = re.split(r"(?<=\w{3})[.!?](?: |$)", one_line(note))[0]
    words = with_links_replaced(sentence, lambda link: link.words)
    return textwrap.shorten(words, _LONGEST_NAME, placeholder="")


def _as_secret(gm: Gm, name: str, note: str) -> str:
    """The note, unless the name says it all, and links to the cards that it names."""
    notebook = gm.campaign.notebook
    unlinked = with_links_replaced(note, lambda _: "")
    links = [f"[[{notebook.label(card.id)}]]" for card in notebook.named_in(unlinked)]
    words = "" if note.rstrip(".!") == name else note
    if not links:
        return words
    stop = "." if words[-1:].isalnum() else ""
    return f"{words}{stop} See {', '.join(links)}.".lstrip()


def from_notes(gm: Gm) -> Form:
    entries = islice(gm.state.latest_entries(), _RECENT_ENTRIES)
    return card_form(gm, notes=[entry.text for entry in entries if entry.has(Trait.NOTE)])


def card_form(
    gm: Gm,
    called: str = "",
    usual_kind: CardKind = "person",
    made: Made | None = None,
    notes: list[str] | None = None,
) -> Form:
    """While no name is typed, those in the `notes` are offered, and the first note as a whole."""
    named = _without_cards(gm, notes or [])
    whole = _name_from(notes[0]) if notes else ""
    if notes and whole and whole not in named and not gm.campaign.notebook.find(whole):
        named[whole] = one_line(notes[0])
    else:
        whole = ""
    secrets = {each: _as_secret(gm, each, note) for each, note in named.items()}

    def is_whole(typed: Answers) -> bool:
        return bool(whole) and not typed[name] and typed[noted] == whole

    name = Field(
        "Name", called, "ctrl+s writes the card as it stands.", usual=lambda typed: typed[noted]
    )
    noted = Field(
        "From a note",
        question="A name that has no card yet, or the note itself, such as a promise.",
        options=[*named],
        when=lambda typed: not typed[name],
    )
    kind = Field("Kind", usual_kind, _KINDS, CARD_KINDS, when=lambda typed: not is_whole(typed))
    kind_of_whole = Field("Kind", "thread", _KINDS, _KINDS_OF_A_NOTE, when=is_whole)
    links = partial(link_completion, gm.campaign.notebook)
    known = Field("Known", "", "What the players get once you reveal it. Optional.", links=links)
    secret = Field(
        "Secret",
        question="For you alone. [[ begins a link to another card. Optional.",
        usual=lambda typed: "" if typed[name] else secrets.get(typed[noted], ""),
        links=links,
    )
    pin = Field("Pin", "", "Keep it in view for this scene?", NO_YES, seldom=True)

    def build(answers: Answers) -> AddCard:
        chosen = answers[kind] or answers[kind_of_whole]
        return AddCard(
            name=answers.required(name, "the card's name"),
            kind=next(each for each in CARD_KINDS if each == chosen),
            known=require_short(answers[known]),
            text=require_short(answers[secret]),
        )

    def submit(answers: Answers) -> Step:
        card = add_card(gm, build(answers), made)
        return gm.send(PinCard(card=card)) if answers.yes(pin) else None

    def review(answers: Answers) -> Verdict:
        return gm.preview(build(answers))

    fields = [name, *([noted] if named else []), kind, kind_of_whole, known, secret, pin]
    return Form("New card", fields, submit, review)


def add_card(gm: Gm, command: AddCard, made: Made | None = None) -> CardRef:
    gm.send(command)
    card = CardRef(id=gm.bus.journal.entries[-1].card, name=command.name, kind=command.kind)
    if made:
        made(card.id)
    return card
