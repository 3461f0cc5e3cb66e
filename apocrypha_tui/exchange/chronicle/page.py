"""A chronicle as one page that needs no other file, no network and no script."""

from collections.abc import Iterator
from importlib.resources import files

from apocrypha_tui.core.text import counted
from apocrypha_tui.exchange.chronicle.contents import Chronicle
from apocrypha_tui.exchange.chronicle.markup import Html, joined, markdown, optional, tag
from apocrypha_tui.exchange.chronicle.picture_html import figure_html
from apocrypha_tui.exchange.chronicle.sheet_html import sheet_html
from apocrypha_tui.exchange.chronicle.story_html import day_in_words, highlights_html, story_html
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard

MARK = '<meta name="generator" content="apocrypha-tui chronicle">'
"""A file that has this near its start may be written over."""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_HEAD = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{MARK}
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
"""
_KINDS = {
    "person": "People",
    "place": "Places",
    "faction": "Factions",
    "thing": "Things",
    "clue": "Clues",
    "thread": "Threads",
    "scene": "Scenes",
}


def chronicle_html(chronicle: Chronicle) -> str:
    story = "The story" if chronicle.one_session else "The story so far"
    every = [
        ("story", "Story", story, joined(_session_links(chronicle), story_html(chronicle))),
        ("party", "Party", "The party", joined(_party(chronicle))),
        ("cards", "Cards", "What we know", joined(_cards(chronicle))),
        ("highlights", "Highlights", "Highlights", joined(highlights_html(chronicle))),
    ]
    parts = [part for part in every if part[-1]]
    style = files(__package__).joinpath("chronicle.css").read_text("utf-8")
    links = (tag("a", label, href=f"#{name}") for name, label, _, _ in parts)
    sections = (tag("section", tag("h2", title), html, id=name) for name, _, title, html in parts)
    return joined(
        Html(_HEAD),
        tag("title", f"{chronicle.campaign} · {_extent(chronicle)}"),
        tag("style", Html(style)),
        Html("</head>\n"),
        tag(
            "body", _cover(chronicle), tag("nav", links, aria_label="Parts"), tag("main", sections)
        ),
        Html("\n</html>\n"),
    )


def _extent(chronicle: Chronicle) -> str:
    if chronicle.one_session:
        return f"Session {chronicle.sessions[0].number}"
    return counted(chronicle.sessions[-1].number, "session")


def _cover(chronicle: Chronicle) -> Html:
    days = [day_in_words(session.day) for session in chronicle.sessions if session.day]
    span = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
    cast = (tag("li", tag("a", s.name, href=f"#character-{s.id}")) for s in chronicle.sheets)
    return tag(
        "header.cover",
        tag("p.kicker", f"{chronicle.game} · {_extent(chronicle)}"),
        tag("h1", chronicle.campaign),
        optional("p.day", span),
        optional("ul.chips", cast),
    )


def _session_links(chronicle: Chronicle) -> Html:
    """For a story that is long to scroll through."""
    numbers = [session.number for session in chronicle.sessions]
    links = (tag("a", str(n), href=f"#session-{n}", aria_label=f"Session {n}") for n in numbers)
    return optional("ul.chips.sessions", (tag("li", link) for link in links) if numbers[3:] else ())


def _party(chronicle: Chronicle) -> Iterator[Html]:
    yield from map(sheet_html, (*chronicle.sheets, *chronicle.shared))
    allies = (
        tag("li", tag("strong", ally.name), f" · {ally.role}" if ally.role else "")
        for ally in chronicle.allies
    )
    if listed := optional("ul", allies):
        yield tag("div.allies", tag("h3", "With the party"), listed)


def _cards(chronicle: Chronicle) -> Iterator[Html]:
    for kind in dict.fromkeys([*_KINDS, *(card.kind for card in chronicle.cards)]):
        every = enumerate(chronicle.cards)
        if cards := [_card(chronicle, c, place) for place, c in every if c.kind == kind]:
            yield tag("h3.kind", _KINDS.get(kind, "Notes"))
            yield tag("div.cards", cards)


def _card(chronicle: Chronicle, card: RevealedCard, place: int) -> Html:
    settled = tag("span.badge.dim", "settled") if card.closed and card.kind == "thread" else ""
    known = markdown(card.known, top_heading=5)
    figures = filter(None, map(chronicle.copies.get, card.pictures))
    pictures = (figure_html(each, card.name) for each in figures)
    return tag("article.card", tag("h4", card.name, settled), pictures, known, id=f"card-{place}")
