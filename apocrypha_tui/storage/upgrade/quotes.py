"""Earlier versions did not say where an entry quotes words, so that is read from its receipt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from apocrypha_tui.core.changes import copied, patch
from apocrypha_tui.core.entry import ITS_CARD
from apocrypha_tui.features.notebook.rules.players_copies import any_of
from apocrypha_tui.files import Toml
from apocrypha_tui.safe_text import one_line
from apocrypha_tui.storage.upgrade.records import MALFORMED, with_versions

_QUESTIONS = {
    "scene_start": ("left unanswered: ", "story.scene_question", 60),
    "scene_end": ("Scene ends: ", "story.scene_question", 120),
    "act_end": ("Act [0-9]+ ends: ", "story.act_question", 120),
}
"""By kind: how the line begins, what the rest of it quotes, and to what length."""
_CARD_FIELDS = ("cards", "copies")
_SOURCE = r" resolves deep stress \((.+)\)$"
_OF_A_CARD = "(We [a-z ]+) “(.+)”"


def add_quotes(opening: Toml, entries: Sequence[Toml]) -> None:
    unmarked = [entry for entry in with_versions(entries) if _may_lack_quotes(entry)]
    names: dict[str, set[str]] = {}
    if any("card" in entry and "players" in entry for entry in unmarked):
        names = _card_names(opening, entries)
    for entry in unmarked:
        with suppress(*MALFORMED):
            for told in entry.get("highlights", ()):
                _split_highlight(told, entry)
            of_card = (
                _of_its_card(entry, names[entry["card"]]) if entry.get("card") in names else ()
            )
            if quotes := [*_of_the_table(entry), *of_card]:
                entry["quotes"] = quotes


def _may_lack_quotes(entry: Toml) -> bool:
    """Every session is read through this, so most entries are passed over at a glance."""
    has_words = "text" in entry or "card" in entry or "highlights" in entry
    return "quotes" not in entry and (has_words or str(entry.get("kind")) in _QUESTIONS)


def _split_highlight(told: Toml, entry: Toml) -> None:
    """One without a subject had the entry's text, or a card's name, within its deed."""
    if "subject" in told or "words" in told:
        return
    deed, text = told["deed"], one_line(entry.get("text", ""))
    if text and deed in (text, f"Time passed: {text}"):
        told["deed"], told["words"] = deed.removesuffix(text).removesuffix(": "), text
    elif card := re.fullmatch(_OF_A_CARD, deed):
        told["deed"], told["name"] = card.groups()


def _public_lines(entry: Toml) -> list[str]:
    return list(entry["lines"] if entry.get("players") == "same" else entry.get("players", ()))


def _in_line(entry: Toml, place: int, of: str, start: int, end: int) -> Toml:
    line, public = entry["lines"][place], _public_lines(entry)
    shown = {"public": public.index(line)} if line in public else {}
    return {"of": of, "line": place, **shown, "start": start, "end": end}


def _of_the_table(entry: Toml) -> Iterator[Toml]:
    kind = entry["kind"]
    if kind in _QUESTIONS:
        lead, path, most = _QUESTIONS[kind]
        for place, line in enumerate(entry["lines"]):
            if found := re.match(lead, line):
                yield _in_line(entry, place, path, found.end(), len(line)) | {"most": most}
    elif kind == "resolve" and (found := re.search(_SOURCE, entry["lines"][0])):
        path = next((c["path"] for c in entry["changes"] if ".deep." in c["path"]), "")
        yield _in_line(entry, 0, path, *found.span(1))
    elif kind == "approve" and "text" in entry:
        path = next((c["path"] for c in entry["changes"] if c["path"].startswith("requests.")), "")
        yield {"of": f"{path}.command.text"}
    elif (
        "roll" in entry and "text" in entry and entry.get("command", {"text": ""}).get("text") == ""
    ):
        # The command had no text of its own.
        yield {"of": "call.stakes"}


def _of_its_card(entry: Toml, names: set[str]) -> Iterator[Toml]:
    for place, line in enumerate(_public_lines(entry)):
        for found in any_of(names).finditer(line):
            yield {"of": ITS_CARD, "public": place, "start": found.start(), "end": found.end()}


def _card_names(opening: Toml, entries: Sequence[Toml]) -> dict[str, set[str]]:
    """Each name that a card has on the table at some point of the session, by the card's id."""
    table = copied({field: opening.get(field, []) for field in _CARD_FIELDS})
    names: dict[str, set[str]] = defaultdict(set)

    def note_names() -> None:
        for card in (*table["cards"], *table["copies"]):
            names[card["id"]].update((card["name"], *card.get("shown_as", ())))

    with suppress(*MALFORMED):
        note_names()
        for entry in entries:
            if own := [c for c in entry.get("changes", ()) if c["path"].startswith(_CARD_FIELDS)]:
                patch(table, own)
                note_names()
    return names


def upgrade_rewordings(opening: Toml, entries: Sequence[Toml]) -> None:
    """`kept` said only that the text was somewhere on the table."""
    with suppress(*MALFORMED):
        correcting = (e for e in entries if "revision" in e or "undoes" in e or "redoes" in e)
        changes = (c for entry in correcting for c in entry.get("changes", ()))
        own = (c for c in changes if c["path"].startswith("rewordings"))
        changed = (c[side] for c in own for side in ("before", "after") if side in c)
        for rewording in (*opening.get("rewordings", ()), *changed):
            if isinstance(rewording, dict) and rewording.get("kept") is True:
                rewording["kept"] = [{}]
