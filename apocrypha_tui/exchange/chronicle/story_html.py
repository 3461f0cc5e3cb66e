"""The story and the highlights, session by session."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.core.text import counted
from apocrypha_tui.exchange.chronicle.contents import Chronicle, Moment, Session
from apocrypha_tui.exchange.chronicle.markup import Html, joined, markdown, optional, tag
from apocrypha_tui.exchange.chronicle.picture_html import figure_html

_BULLET = "- "


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def story_html(chronicle: Chronicle) -> Iterator[Html]:
    for title, source in chronicle.prologue.items():
        yield _folded(title, markdown(source, top_heading=3))
    links = _card_links(chronicle)
    expected = chronicle.sessions[0].number if chronicle.one_session else 1
    for session in chronicle.sessions:
        number = session.number
        if number > expected:
            yield _unread(expected, number - 1)
        heading, expected = tag("h3", f"Session {number}"), number + 1
        yield tag(
            "article.session",
            tag("header", heading, tag("p.day", day_in_words(session.day)) if session.day else ""),
            _recap(session, links, is_last=session is chronicle.sessions[-1]),
            map(figure_html, session.pictures),
            _folded("As it was played", optional("ol.log", map(_log_item, session.log))),
            id=f"session-{number}",
        )


def _unread(first: int, last: int) -> Html:
    title = f"Session {first}" if first == last else f"Sessions {first} to {last}"
    return tag("article.session", tag("h3", title), tag("p.dim", "The record could not be read."))


def _folded(summary: str, content: Html, *, is_open: bool = False) -> Html:
    attributes = {"open": ""} if is_open else {}
    return content and tag("details", tag("summary", summary), content, **attributes)


def _recap(session: Session, links: Mapping[str, Html], *, is_last: bool) -> Iterator[Html]:
    """A recap is plain text. One that ends in a titled list ends with what was still open."""
    marked_up = {**links, **{each: tag("em.question", each) for each in session.questions}}
    *paragraphs, last = re.split(r"\n\s*\n", session.recap)
    title, *items = last.split("\n")
    is_list = items and all(item.startswith(_BULLET) for item in items)
    for paragraph in paragraphs if is_list else (*paragraphs, last):
        for bullets, lines in groupby(paragraph.split("\n"), lambda x: x.startswith(_BULLET)):
            if bullets:
                yield _list([*lines], links)
            else:
                yield optional("p.told", _replaced("\n".join(lines), marked_up))
    if is_list:
        yield _folded(title.removesuffix(":"), _list(items, links), is_open=is_last)


def _list(lines: Sequence[str], links: Mapping[str, Html]) -> Html:
    return tag("ul", (tag("li", _replaced(line.removeprefix(_BULLET), links)) for line in lines))


def _replaced(text: str, marked_up: Mapping[str, Html]) -> Html:
    """The text, with each of those phrases in its markup."""
    longest_first = sorted((each for each in marked_up if each and each in text), key=len)[::-1]
    if not longest_first:
        return joined(text)
    pieces = re.split(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", text)
    return joined(marked_up[x] if at % 2 else x for at, x in enumerate(pieces))


def _card_links(chronicle: Chronicle) -> dict[str, Html]:
    """A recap has a card's name in quotes."""
    return {
        f"“{card.name}”": joined("“", tag("a", card.name, href=f"#card-{place}"), "”")
        for place, card in enumerate(chronicle.cards)
    }


def _log_item(entry: Entry) -> Html:
    time = tag("span.time", f"{entry.at:%H:%M}")
    if speaker := entry.speaker:
        name = optional("strong", speaker.name), optional("small.dim", speaker.remark)
        style = "span.speech" if speaker.name else "span.narration"
        return tag("li", time, tag("div", name[0], " ", name[1], tag(style, entry.text)))
    headline, *details = entry.lines
    words = optional("span.said", entry.text), optional("span.dim", " · ".join(details))
    return tag("li", time, tag("div", headline, words))


def highlights_html(chronicle: Chronicle) -> Iterator[Html]:
    """The newest first, since that is what the group has come for."""
    with_any = [session for session in reversed(chronicle.sessions) if session.moments]
    for session in with_any:
        moments = tag("ol.moments", (_moment(each, chronicle.outcomes) for each in session.moments))
        if chronicle.one_session:
            yield moments
        else:
            title = f"Session {session.number} · {counted(len(session.moments), 'highlight')}"
            yield _folded(title, moments, is_open=session is with_any[0])
    if luck := optional("ul.luck", _luck(chronicle)):
        yield tag("div.dice-fell", tag("h3", "How the dice fell"), luck)


def _moment(moment: Moment, outcomes: Mapping[str, Outcome]) -> Html:
    if (roll := moment.roll) is None:
        return tag("li", tag("p", moment.words))
    outcome = outcomes[roll.outcome]
    adds_up = sum(roll.dice) + roll.modifier == roll.total
    sum_ = f"{roll.modifier:+d} = {roll.total}" if adds_up else f"→ {roll.total}"
    against = "" if roll.difficulty is None else f" against {roll.difficulty}"
    return tag(
        f"li.roll.edge-{outcome.tone}",
        tag(f"p.outcome.{outcome.tone}", outcome.label),
        tag("p", tag("strong", roll.name), f" · {roll.using}" if roll.using else ""),
        optional("p.said", moment.stakes),
        tag("p.throw", ((tag("span.die", str(face)), " ") for face in roll.dice), sum_, against),
        optional("p", moment.words),
    )


def _luck(chronicle: Chronicle) -> Iterator[Html]:
    """A bar for each character, with a part for each outcome."""
    total: Counter[tuple[CharacterId, str]] = Counter()
    for session in chronicle.sessions:
        total += session.outcomes
    for sheet in chronicle.sheets:
        counts = [(o, total[sheet.id, key]) for key, o in chronicle.outcomes.items()]
        if counts := [(outcome, count) for outcome, count in counts if count]:
            rolls = counted(sum(count for _, count in counts), "roll")
            bar = (tag(f"i.{o.tone}", style=f"flex:{count}") for o, count in counts)
            key = (tag(f"span.{o.tone}", f"{o.label.capitalize()} ×{n}") for o, n in counts)
            yield tag(
                "li",
                tag("p", tag("strong", sheet.name), " ", tag("span.dim", rolls)),
                tag("div.bar", bar, aria_hidden="true"),
                tag("p.key", ((each, " ") for each in key)),
            )
