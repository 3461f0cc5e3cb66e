"""The panes. Each is a function from what may be seen, and a size, to rows."""

from collections.abc import Sequence
from itertools import islice

from apocrypha_tui.engine.names import kind_of
from apocrypha_tui.tui import cells
from apocrypha_tui.tui.cells import Row, fit, joined, pane, pips, spread, text, tinted
from apocrypha_tui.tui.table.presenter import AnyPresenter, Filled
from apocrypha_tui.tui.table.receipts import receipt
from apocrypha_tui.tui.table.sight import AnySight


def header(sight: AnySight, status: str, width: int) -> Row:
    story = sight.table.story
    session = f"Session {sight.table.session}" + (" ended" if story.ended else "")
    act = f"Act {story.act}" if story.act_question else ""
    if act and (width >= 150 or not story.scene_question):
        act += f": {story.act_question}"
    number = f"Scene {story.scene}: " if story.scene else "Continued: "
    scene = story.scene_question and number * (width >= 110) + story.scene_question
    name = text(f" {sight.name}", "title")
    parts = (
        fit(name, min(cells.size(name), width // 4)),
        text(act, "dim") if act and (width >= 100 or not scene) else (),
        text(session, "dim"),
        text(scene, "bold") if scene else (),
    )
    return tinted(spread(joined(parts), text(f" {status} ", "dim"), width), "bar")


def _marked(row: Row, chosen: bool, token: str, width: int) -> Row:
    row = fit((("▸" if chosen else " ", "key"), *row), width)
    return tinted(row, f"sel @{token}" if chosen else f"@{token}")


def _scrolled(
    filled: Filled, focus: int, width: int, height: int, under: Sequence[Row] = ()
) -> list[Row]:
    """A pane that keeps one row in view, and says how many are not."""
    shown = cells.window(len(filled.rows), focus, height - 1 - len(under))
    more = "".join(
        f" {arrow}{n}"
        for arrow, n in (("↑", shown.start), ("↓", len(filled.rows) - shown.stop))
        if n
    )
    rows = [*filled.rows[shown.start : shown.stop], *under]
    return pane(filled.title + more, rows, width, height, filled.caption)


def _at_most(rows: Sequence[Row], most: int, width: int) -> Sequence[Row]:
    if len(rows) <= most:
        return rows
    return (*rows[: most - 1], fit((*rows[most - 1], (" …", "dim")), width))


def party(sight: AnySight, game: AnyPresenter, width: int, height: int) -> list[Row]:
    rows, chosen, focus = [], sight.who, 0
    for place, who in enumerate(sight.party):
        states, figures = game.roster(sight, who)
        room = width - cells.size(figures) - 5
        shown = " ".join(states)
        if len(shown) + 8 > room and states[1:]:
            shown = f"{states[0]}+"
        badge = ((" ", ""), (shown, "bad badge")) if states else ()
        number = f"{place + 1} " if place < 9 else "  "
        name = fit(
            text(who.name, "bold" if who is chosen else ""), max(room - cells.size(badge), 3)
        )
        row = ((number, "dim"), *name, *badge, (" ", ""), *figures)
        rows.append(_marked(row, who is chosen, f"who:{who.id}", width))
        focus = place if who is chosen else focus
    away = len(sight.table.characters) - len(rows)
    if not rows:
        rows.append(
            sight.keys.hint("new_character", "makes a character") or text(" Nobody yet.", "dim")
        )
    if away and sight.gm and len(rows) < height - 1:
        rows.append(sight.keys.hint("party", f"{away} out of play"))
    return _scrolled(Filled("Party", rows, text(game.roster_caption, "dim")), focus, width, height)


def meters(sight: AnySight, game: AnyPresenter, width: int, height: int) -> list[Row]:
    filled = game.meters(sight, width)
    return pane(filled.title, filled.rows, width, height, filled.caption)


def grid(sight: AnySight, game: AnyPresenter, width: int, height: int) -> list[Row]:
    if not sight.who:
        empty = text(f" The party's {sight.game.options} will be here.", "dim")
        return pane(sight.game.options.title(), [empty], width, height)
    filled = game.grid(sight, width - 1)
    focus = sight.row(len(filled.rows))
    rows = [_marked(row, i == focus, f"row:{i}", width) for i, row in enumerate(filled.rows)]
    details = [((" ", ""), *row) for row in game.details(sight)]
    room = max(height - 1 - len(rows), min(2, height - 4))
    wrapped = [line for row in details for line in cells.wrap(row, width, 3)]
    under = wrapped if len(wrapped) <= room else details[:room]
    if len(under) < room and len(rows) + len(under) < height - 1:
        under = [(), *under]
    return _scrolled(filled._replace(rows=rows), focus, width, height, under)


def whole_party(sight: AnySight, game: AnyPresenter, width: int, most: int) -> list[Row]:
    """Everyone's sheet at once, in at most `most` rows."""
    labels = min(max(cells.size(text(who.name)) for who in sight.party), 14) + 3
    lines = [
        (
            *fit(text(f" {who.name}", f"bold @who:{who.id}"), labels - 1),
            (" ", ""),
            *game.digest(sight, who),
        )
        for who in sight.party
    ]
    wrapped = [cells.wrap(line, width, labels) for line in lines]
    each = max((most - 1) // len(lines), 1)
    if sum(map(len, wrapped)) < most:
        each = most
    rows = [row for some in wrapped for row in _at_most(some, each, width)]
    legend = text(game.digest_legend, "dim") if game.digest_legend else ()
    return pane("The whole party", rows, width, min(len(rows) + 1, most), legend)


def _labelled(name: str, figures: Row, width: int) -> Row:
    """A long name gives way, but not the number that tells one of a group from the next."""
    kind = kind_of(name)
    label = text(name.removeprefix(kind))
    room = min(cells.size(text(kind)), max(width - cells.size(label + figures), 4))
    return spread(fit(text(kind), room) + label, figures, width)


def foe_rows(sight: AnySight, game: AnyPresenter, width: int) -> list[Row]:
    if sight.seen_foes is not None:
        return [
            _labelled(f" {foe.name}", text(f" {foe.details[0]} ", "dim"), width)
            for foe in sight.seen_foes
            if not foe.defeated
        ]
    return [
        _marked(
            _labelled(foe.name, ((" ", ""), *game.foe(sight, foe), (" ", "")), width - 1),
            foe.id == sight.cursor.target,
            f"foe:{foe.id}",
            width,
        )
        for foe in sight.table.foes
        if foe.status == "in_play"
    ]


def foes(sight: AnySight, game: AnyPresenter, width: int, height: int) -> list[Row]:
    rows = foe_rows(sight, game, width)
    playing = [foe.id for foe in sight.table.foes if foe.status == "in_play"]
    waiting = sum(foe.status == "waiting" for foe in sight.table.foes)
    caption = text(f"{waiting} waiting", "dim @do:adversaries") if waiting else ()
    focus = playing.index(sight.target.id) if sight.target else 0
    if not rows:
        rows = [sight.keys.hint("adversaries", "brings one in") or text(" None in play.", "dim")]
    elif sight.target and len(rows) < height - 2:
        foe, room = sight.target, height - 1 - len(rows)
        lines = [text(f" {line}", "dim") for line in sight.game.foe_lines(foe, sight.rules)[1:]]
        lines += (
            text(f" {w}", r) for w, r in ((foe.description, "told"), (foe.notes, "fear")) if w
        )
        under: list[Row] = [()]
        for place, line in enumerate(lines, 1):
            wrapped = cells.wrap(line, width - 1, 3)
            under += wrapped if len(under) + len(wrapped) + len(lines) - place <= room else [line]
        rows += under[:room]
    return _scrolled(Filled(game.foes_title, rows, caption), focus, width, height)


def clocks(sight: AnySight, width: int, height: int) -> list[Row]:
    rows = []
    for clock in sight.table.clocks:
        role = "bad" if clock.filled == clock.segments else "mixed"
        meter = pips(clock.filled, clock.segments, role, "■□", 8)
        figures = ((" ", ""), *meter, (f" {clock.filled}/{clock.segments} ", ""))
        hidden = ((" hidden", "fear"),) if clock.hidden else ()
        rows.append(tinted(spread(text(f" {clock.name}"), hidden + figures, width), "@do:clocks"))
    empty = sight.keys.hint("clocks", "starts a clock") or text(" None running.", "dim")
    return _scrolled(Filled("Clocks", rows or [empty]), 0, width, height)


def next_roll(sight: AnySight, game: AnyPresenter, width: int, *, tall: bool = False) -> list[Row]:
    """On a `tall` screen, what is set up may take a second row rather than be cut."""
    if not sight.who:
        return pane("Next roll", [text(" A roll needs a character.", "dim")], width, 2)
    filled = game.next_roll(sight)
    setup, *rest = filled.rows
    whole = cells.wrap(setup, width - 1, 1) if tall else ()
    rows = [*(whole if 0 < len(whole) <= 2 else [cells.squeezed(setup, width - 1)]), *rest]
    return pane(filled.title, rows, width, len(rows) + 1, filled.caption)


def log(sight: AnySight, width: int, height: int, newer: int = 0) -> list[Row]:
    """The newest entries at the bottom, leaving out the `newer` latest."""
    rows: list[Row] = []
    room = height - 1
    for entry, undone in islice(sight.log(), newer, None):
        if len(rows) >= room:
            break
        told = receipt(sight.game, entry, width, undone=undone, gm=sight.gm)
        # What an undo took back is struck through just above it, so one row says enough.
        rows[:0] = _at_most(told, 1 if entry.undoes else room, width)
    if not rows:
        rows = [
            (
                *text(" Nothing yet. ", "dim"),
                *sight.keys.hint("story", "starts a scene"),
                *sight.keys.hint("note", "writes a note"),
            )
        ]
    caption = sight.keys.hint("scroll_on", f"{newer} newer") if newer else ()
    return pane("Log", rows[-room:], width, height, caption)


def outcome(sight: AnySight, game: AnyPresenter, width: int) -> list[Row]:
    """The latest roll as a banner, and under it what can still be done about it."""
    roll = sight.table.last_roll
    result = roll and sight.game.outcomes.get(roll.outcome)
    if not result:
        return [fit((), width), fit(game.still_open(sight), width)]
    if not sight.table.open_roll:
        past = (
            (" Last roll: ", "dim"),
            (result.label, result.tone),
            (f"  {roll.name} · {game.dice(roll)}", "dim"),
        )
        return [fit(past, width), fit(game.still_open(sight), width)]
    story = f" {result.story} " if width >= 100 else " "
    words = text(
        f" {'✓' if result.success else '×'} {result.label}   {game.dice(roll)}   {roll.name}"
    )
    banner = tinted(spread(words, text(story), width), f"{result.tone} badge")
    return [banner, fit(game.amendments(sight, roll), width)]
