"""The receipt of a correction or a late amendment: how the table differs afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.receipt import ReceiptWriter
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import counted
from apocrypha_tui.features.adversaries.rules.describing import foe_json, seen_details
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.gear.rules.net_changes import say_item_changes
from apocrypha_tui.features.notebook.state import CardState
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.descriptions import Descriptions
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.rules.describing import state_changes, value_changes
from apocrypha_tui.features.tracks.rules.receipt import TrackReceipt
from apocrypha_tui.features.tracks.state import Clock

_FOE_STATUS = {"in_play": "is in play", "waiting": "is out of play", "defeated": "is DEFEATED"}


def say_net_changes(
    receipt: TrackReceipt,
    game: Descriptions,
    rules: Rules,
    before: Table,
    after: Table,
    *,
    name_foes: bool = True,
) -> None:
    """A correction names no adversary to the players, since that too may yet be taken back."""
    tracks, captions = game.tracks(rules, after), _captions(game, rules)
    for track in (track for track in tracks.of_table if not track.added):
        for line in (
            *value_changes([track], before, after),
            *state_changes([track], before, after),
        ):
            receipt.tell(line, public=not track.hidden)
    own = game.own_table_fields(before, rules), game.own_table_fields(after, rules)
    for line in _differences(captions, *own):
        receipt.say(line)
    for was, now in _paired(before.characters, after.characters):
        if was and now:
            _say_sheet(receipt, game, rules, (was, before), (now, after))
        elif who := was or now:
            receipt.say(f"{who.name} is {'in' if now else 'not in'} the campaign")
    said = len(receipt.public)
    for old, new in _paired(before.foes, after.foes):
        _say_foe(receipt, game, rules, old, new)
    if not name_foes and receipt.public[said:]:
        receipt.public[said:] = ["the adversaries change"]
    say_item_changes(receipt, before, after)
    for was_there, is_there in _paired(before.groups, after.groups):
        _say_group(receipt, was_there, is_there)
    receipt.say_added_tracks((game.tracks(rules, before), before), (tracks, after))
    for first, second in _paired(before.clocks, after.clocks):
        _say_clock(receipt, first, second)
    for line in (*_card_changes(before, after), *_picture_changes(before, after)):
        receipt.say_to_gm(line)
    for what, old_question, question in (
        ("act", before.story.act_question, after.story.act_question),
        ("scene", before.story.scene_question, after.story.scene_question),
    ):
        if question != old_question:
            receipt.say(f"the {what}'s question changes" if question else f"no {what} is open")


_Thing = TypeVar("_Thing", Character, Foe, Clock, CardState, Group)


def _paired(
    before: Sequence[_Thing], after: Sequence[_Thing]
) -> Iterator[tuple[_Thing | None, _Thing | None]]:
    """Those that differ, by id. One that has come or gone has None on its other side."""
    old, new = ({thing.id: thing for thing in things} for things in (before, after))
    return ((old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key))


def _say_sheet(
    receipt: ReceiptWriter,
    game: Descriptions,
    rules: Rules,
    before: tuple[Character, Table],
    after: tuple[Character, Table],
) -> None:
    (was, _), (now, _), tracks = before, after, game.tracks(rules)
    old, new = (
        {"name": who.name, "status": who.status} | game.sheet(who, table, rules).as_json()
        for who, table in (before, after)
    )
    own = [*_differences(_captions(game, rules), old, new)]

    def changes(shown: Tracks) -> str:
        games_own = [track for track in shown.of_characters if not track.added]
        values = value_changes(games_own, was, now)
        return ", ".join([*values, *own, *state_changes(games_own, was, now)])

    everything, public = changes(tracks), changes(tracks.public)
    if not everything and _but_for_holdings(was) == _but_for_holdings(now):
        return
    line = f"{now.name}: {everything or 'the sheet changes'}"
    if everything and not public:
        receipt.say_to_gm(line)
    else:
        receipt.say(line, players=public and f"{now.name}: {public}")


def _but_for_holdings(holder: Holder) -> Json:
    """Added tracks and gear have lines of their own."""
    return {field: value for field, value in holder if field not in Holder.model_fields}


def _say_group(receipt: ReceiptWriter, was: Group | None, now: Group | None) -> None:
    if was and now and was.name != now.name:
        receipt.say(f"{was.name} is now called {now.name}", players="a group changes")
    elif was and now and was.notes != now.notes:
        receipt.say(f"{now.name}'s notes change", players="a group changes")
    elif now and not was:
        receipt.say(f"the group {now.name} is there", players="a group changes")
    elif was and not now:
        _say_gone(receipt, f"the group {was.name} is gone", seen=True)


def _say_foe(
    receipt: ReceiptWriter, game: Descriptions, rules: Rules, was: Foe | None, now: Foe | None
) -> None:
    if now is None:
        if was:
            _say_gone(receipt, f"{was.name} is not in the campaign", seen=was.status != "waiting")
        return
    met = now.status != "waiting"
    if was and _but_for_holdings(was) != _but_for_holdings(now):
        old, new = ({"name": f.name} | foe_json(f, as_shown=True) for f in (was, now))
        captions = {track.word: now.hurt_name(rules)} if (track := now.hurt_track()) else {}
        changes = ", ".join(_differences(_captions(game, rules) | captions, old, new))
        line = f"{now.name}: {changes or 'its sheet changes'}"
        seen = seen_details(now, rules)
        if met and seen != seen_details(was, rules):
            receipt.say(line, players=f"{now.name}: {', '.join(seen)}")
        elif old != new or was.status == now.status:
            receipt.say_to_gm(line)
    if was is None or was.status != now.status:
        line = f"{now.name} {_FOE_STATUS[now.status]}"
        if now.status == "defeated":
            receipt.alert(line)
        else:
            receipt.tell(line, public=met or (was is not None and was.status != "waiting"))


def _say_clock(receipt: ReceiptWriter, was: Clock | None, now: Clock | None) -> None:
    if now:
        hidden = " (hidden)" if now.hidden else ""
        line = f"Clock {now.name} is at {now.filled}/{now.segments}{hidden}"
        if now.hidden:
            receipt.say_to_gm(line)
        else:
            # Its name is left out, since it may yet be hidden.
            receipt.say(line, players="a clock changes")
    elif was:
        _say_gone(receipt, f"Clock {was.name} is gone", seen=not was.hidden)


def _card_changes(before: Table, after: Table) -> Iterator[str]:
    """For the GM alone, since any of these cards may be, or become, secret."""
    for was, now in _paired(before.cards, after.cards):
        if card := now or was:
            old, new = before.card_state(card), after.card_state(card)
            if old.revealed != new.revealed:
                yield f"{card.name} is {'revealed' if new.revealed else 'secret'}"
            if old.closed != new.closed:
                yield f"{card.name} is {'closed' if new.closed else 'open'}"
            if old.holder != new.holder:
                yield f"{after.holder_of(new) or 'nobody'} has {card.name}"
    for ally in before.allies:
        if not after.ally_of(ally.card):
            yield f"{ally.name} is not with the party"
    for ally in after.allies:
        if _but_for_holdings(ally) not in map(_but_for_holdings, before.allies):
            yield f"{ally.name} is with the party, {ally.harm}/{ally.boxes} marked"


def _picture_changes(before: Table, after: Table) -> Iterator[str]:
    old, new = ({each.picture for each in table.gallery} for table in (before, after))
    if old - new:
        yield f"players lose {counted(len(old - new), 'picture')}"
    if before.on_screens != after.on_screens:
        yield f"{'another' if after.on_screens else 'no'} picture is on the screens"
    if before.portraits != after.portraits:
        yield "a portrait changes"


def _say_gone(receipt: ReceiptWriter, line: str, *, seen: bool) -> None:
    """Players are not given its name again, since that may be what the GM is taking back."""
    if seen:
        receipt.say(line, players="something leaves the table")
    else:
        receipt.say_to_gm(line)


def _captions(game: Descriptions, rules: Rules) -> dict[str, str]:
    return {key: rules.worded(caption) for key, caption in game.captions.items()}


def _differences(
    captions: Mapping[str, str], old: Mapping[str, object], new: Mapping[str, object]
) -> Iterator[str]:
    """Between two of a game's JSON descriptions, which hold what matters at the table."""
    for key, after in new.items():
        before, caption = old.get(key), captions.get(key, key.replace("_", " "))
        if before == after:
            continue
        if isinstance(after, bool):
            yield f"{'now' if after else 'no longer'} {caption}"
        elif isinstance(before, Mapping) and isinstance(after, Mapping):
            yield from _differences(captions, before, after)
        elif isinstance(before, list) and isinstance(after, list):
            yield from _item_differences(captions, caption, before, after)
        elif isinstance(after, int | str) and before is not None:
            prose = isinstance(after, str) and key not in ("name", "status")
            yield f"{caption} changes" if prose else f"{caption} {before}→{after}"
        else:
            yield f"no {caption}" if after is None else f"{caption} is back"


def _item_differences(
    captions: Mapping[str, str], caption: str, before: list[object], after: list[object]
) -> Iterator[str]:
    old, new = (
        {item["name"]: item for item in items if isinstance(item, Mapping)}
        for items in (before, after)
    )
    if not old and not new:
        yield f"{caption}: {', '.join(map(str, after)) or 'none'}"
    for name in old | new:
        if name not in old or name not in new:
            yield f"{'with' if name in new else 'without'} {name}"
        elif changed := ", ".join(_differences(captions, old[name], new[name])):
            yield f"{name} ({changed})"
