"""The big screen: the scene, the latest roll, the party, the meters, clocks and the log."""

from dataclasses import replace

from apocrypha_tui.tui.cells import Row, beside, block, fit, pane, text, wrap
from apocrypha_tui.tui.look import Look
from apocrypha_tui.tui.players.kit import AnyKit
from apocrypha_tui.tui.players.spotlight import centre, spotlight
from apocrypha_tui.tui.table import panes
from apocrypha_tui.tui.table.presenter import AnyPresenter
from apocrypha_tui.tui.table.sight import AnySight, Cursor

_NARROWEST_CARD, _WIDEST_CARD = 19, 44


def _cards(sight: AnySight, game: AnyPresenter, kit: AnyKit, width: int, most: int) -> list[Row]:
    """A card for each character, or a list when they are too many to stand side by side."""
    party = sight.party
    each = (width + 1) // max(len(party), 1) - 1
    if each < _NARROWEST_CARD or not party:
        unmarked = panes.party(sight, game, width, min(len(party) + 1, most))
        return [
            tuple((w.replace("▸", " "), r.replace(" sel", "")) for w, r in row) for row in unmarked
        ]
    bodies = [
        kit.card(replace(sight, cursor=Cursor(who.id)), min(each, _WIDEST_CARD)) for who in party
    ]
    states = [game.roster(sight, who)[0] for who in party]
    for body, shown in zip(bodies, states, strict=True):
        if any(states):
            body.insert(0, ((" ", ""), *text(" ".join(shown), "bad badge")))
    height = min(max(map(len, bodies)) + 1, most)
    rows: list[Row] = []
    for who, body in zip(party, bodies, strict=True):
        wide = width - (each + 1) * (len(party) - 1) if who is party[-1] else each
        card = pane(who.name, body, wide, height)
        rows = beside(rows, card) if rows else card
    return rows


def _below(sight: AnySight, game: AnyPresenter, width: int, height: int) -> list[Row]:
    """The log, and beside it whichever of clocks and adversaries there are."""
    left = min(max(width // 3, 30), width // 2, 50)
    clocks, foes = len(sight.table.clocks), len(panes.foe_rows(sight, game, left))
    if not (clocks or foes):
        return panes.log(sight, width, height)
    upper = min(clocks + 1, height - 2) if foes else height
    side = panes.clocks(sight, left, upper) if clocks else []
    side += panes.foes(sight, game, left, height - len(side))
    return beside(side, panes.log(sight, width - left - 1, height))


def stage(
    sight: AnySight, game: AnyPresenter, kit: AnyKit, status: str, look: Look, size: tuple[int, int]
) -> list[Row]:
    width, height = size
    roomy, question = height >= 31, sight.table.story.scene_question
    story = sight.table.story.model_copy(
        update={"scene_question": "", **({} if width >= 110 else {"act_question": ""})}
    )
    unasked = replace(sight, table=sight.table.model_copy(update={"story": story}))
    top = [panes.header(unasked, status, width), *[()] * roomy]
    asked = wrap(text(question, "bold"), width - 4)
    if asked[2:]:
        asked = (asked[0], (*asked[1], ("…", "bold")))
    top += [centre(row, width) for row in asked]
    if call := kit.call(sight):
        top.append(centre(text(call, "mixed"), width))
    pool = [fit(row, width) for row in [kit.pool(sight, width)] if row]
    cards = _cards(sight, game, kit, width, max(height // 5 + 1, 5))
    room = height - len(top) - len(pool) - len(cards)
    clocks = len(sight.table.clocks) + 1 + 2 * any(not f.defeated for f in sight.seen_foes or ())
    under = min(max(room * 3 // 10, clocks, 4), room - 5) if room >= 9 else 0
    large = spotlight(sight, kit, width, room - under, plain=look.ascii)
    below = _below(sight, game, width, under) if under else []
    return block([*top, *large, *pool, *cards, *below], width, height)
