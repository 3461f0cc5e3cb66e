"""What a seat is told: its cue, and the notice that an entry brings."""

from collections import Counter
from collections.abc import Sequence

from apocrypha_tui.application.seats.newcomer import Newcomer
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.kinds import RequestEntry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.table import Character, Request
from apocrypha_tui.core.text import amount_of, one_line, shorten, some
from apocrypha_tui.features.advancement.views import due_to_level_up
from apocrypha_tui.features.gear.rules.holdings import gear_of, times
from apocrypha_tui.features.gear.rules.items import AddItem, PassItem
from apocrypha_tui.features.gear.rules.looting import Loot
from apocrypha_tui.features.notebook.rules.cards import GiveCard
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.features.requests.rules.requests import Answer, Approve, Deny
from apocrypha_tui.features.rolls.rules.commands import CallForRolls
from apocrypha_tui.features.rolls.views.call_status import seat_cue, summons
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.features.table.views.table_view import PAUSED
from apocrypha_tui.features.table.views.view_state import ViewState
from apocrypha_tui.features.table.views.waiting import request_words
from apocrypha_tui.features.tracks.rules.moving import PassTrack, SetTrack, ShareTrack
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.events import Notice
from apocrypha_tui.ui.phrases import Hint
from apocrypha_tui.ui.views import Cue

NEWSWORTHY = (CallForRolls, RequestEntry, Approve, Deny)
"""The kinds of entry for which `news_of` may have a notice."""
GIVING = (PassTrack, ShareTrack, SetTrack, PassItem, AddItem, Loot, GiveCard)
"""Those that can bring a player money or gear."""
WHISPERED = Notice("The GM whispers to you", "mixed", True, Hint(Common.WHISPER, "reads it"))


def newcomer_cue(newcomer: Newcomer, *, ready_made: bool) -> Cue:
    standing, keys = newcomer.standing, "⏎ begins."
    if standing.waiting:
        words, keys = "Your character is with the GM.", "⏎ shows it."
    elif standing.sent_back is not None:
        said = f": {shorten(one_line(standing.sent_back), 200)}" if standing.sent_back else "."
        return Cue(f"The GM sends your character back{said}", action=Common.NEW_CHARACTER)
    elif newcomer.draft.answers or newcomer.begun_before():
        words, keys = "Your answers so far are kept.", "⏎ goes on."
    elif ready_made:
        words = "Welcome! Pick a ready-made character, or make your own."
    else:
        words = "Welcome! A few questions will make your character."
    return Cue(words, keys_advice=keys, action=Common.NEW_CHARACTER)


def player_cue(state: ViewState, views: GameViews, seat: Seat, *, whispered: bool) -> Cue | None:
    if state.table.paused:
        return Cue(PAUSED)
    if whispered:
        return Cue(f"{WHISPERED.text}.", keys_advice="W reads it.", action=Common.WHISPER)
    if seat.character and (cue := _request_cue(state, views, seat.character)):
        return cue
    if state.table.locked:
        return Cue("The GM has locked rolling for now.")
    return seat_cue(state, views, state.who) if state.who else None


def out_of_play_cue(who: Character, *, may_make_another: bool) -> Cue:
    if who.status == "dead":
        words = f"{shorten(who.name)} has died."
    else:
        words = f"{shorten(who.name)} is sitting this part out, until the GM brings them back."
    if not may_make_another:
        return Cue(words, keys_advice="i shows the sheet.", action=Common.SHEET)
    keys = "i shows the sheet, and ⏎ makes another character."
    return Cue(words, keys_advice=keys, action=Common.NEW_CHARACTER)


def _request_cue(state: ViewState, views: GameViews, who: CharacterId) -> Cue | None:
    """Their own request about the sheet can wait long, so it gives way to the GM's call."""
    theirs, made = state.table.requests_to_answer(who), state.table.requests_made(who)
    if theirs:
        words = request_words(theirs[0], len(theirs) + len(made))
        return Cue(words, followed=True, action=Common.REQUESTS)
    first = min(made, key=lambda request: request.sheet, default=None)
    if first is None or (first.sheet and (state.call or due_to_level_up(state))):
        return None
    place = f"1 of {len(made)}: " if made[1:] else ""
    return Cue(f"{place}You have asked the GM to {first.asks}…")


def _answer_to(entry: Entry, seat: Seat) -> Answer | None:
    """If the entry is the GM's answer to a request from this seat, or withdraws one to it."""
    if not entry.is_a(Approve, Deny) or entry.command is None or entry.seat:
        return None
    answer = Answer.model_validate({k: v for k, v in entry.command.items() if k != "granted"})
    return answer if Seat(answer.who or None, answer.newcomer) == seat else None


def news_of(entry: Entry, state: ViewState, views: GameViews, seat: Seat) -> Notice | None:
    if entry.is_a(CallForRolls) and (called := summons(state)):
        return Notice(called, "mixed", only_if_covered=True)
    if entry.is_a(RequestEntry) and not entry.by and seat.character in entry.who:
        return Notice("The GM has a request for you.", "mixed", only_if_covered=True)
    has_others = bool(seat.character and state.table.requests_made(seat.character))
    return answer_news(entry, seat, names_request=has_others)


def answer_news(entry: Entry, seat: Seat, *, names_request: bool) -> Notice | None:
    """`names_request` says which was turned down, where the player could not tell."""
    if (answer := _answer_to(entry, seat)) is None:
        return None
    which = f"request to {shorten(answer.asks, 80)}"
    if entry.is_a(Approve):
        return Notice(f"The GM approves your {which}.", "good", only_if_covered=True)
    if answer.for_player:
        return Notice(f"The GM withdraws the {which}.", "mixed")
    what = "sends your character back" if seat.newcomer else "turns your request down"
    word = f": {shorten(one_line(entry.text), 200)}" if entry.text else "."
    if seat.character and names_request:
        what = f"turns down your {which}"
    return Notice(f"The GM {what}{word}", "mixed", only_if_covered=bool(seat.newcomer))


def _money_and_gear(state: ViewState, table: Table, who: CharacterId) -> Counter[tuple[str, bool]]:
    """What a player sees of theirs in the GM's table, by its name and whether it is money."""
    held = Counter[tuple[str, bool]]()
    if holder := table.holder(Owner(character=who)):
        for track in state.game.tracks(state.rules, table).public.added_to(holder):
            if track.is_money:
                held[track.name, True] += track.value(holder)
        for item in gear_of(table, holder, for_players=True):
            held[item.name, False] += item.number
    return held


def gift_news(
    entry: Entry, state: ViewState, before: Table, after: Table, who: CharacterId
) -> Notice | None:
    """What someone else's entry has brought that character."""
    gained = _money_and_gear(state, after, who) - _money_and_gear(state, before, who)
    if not gained or entry.seat == who:
        return None
    things = [
        amount_of(number, name) if is_money else times(name, number)
        for (name, is_money), number in gained.items()
    ]
    return Notice(f"{f'{entry.by} gives you' if entry.by else 'You get'} {some(things)}.", "good")


def lapsed_news(requests: Sequence[Request]) -> Notice:
    """For requests that have gone without an answer, as by an undo or a new session."""
    words = (
        f"{'The' if request.for_player else 'Your'} request to {shorten(request.asks, 80)} "
        "is no longer waiting."
        for request in requests
    )
    return Notice(" ".join(words), "mixed")


def revealed_news(cards: Sequence[RevealedCard]) -> Notice:
    names = some([shorten(card.name) for card in cards])
    return Notice(f"The GM reveals {names}", "title", remedy=Hint(Common.HANDOUTS, "reads it"))
