"""The recap's paragraph on what was gained and lost."""

from collections.abc import Sequence

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import amount_of, counted, listing
from apocrypha_tui.features.history.views.gains import Gains, NetChange
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.party.state import Ally
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.story.rules.prep import after_the_end, outfitting, spare_characters
from apocrypha_tui.features.story.rules.statements import sentence
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.public import is_public
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.features.tracks.rules.subjects import subjects
from apocrypha_tui.features.tracks.state import Track

_MOST_NAMED = 4
_MOST_SENTENCES = 6


def gains_and_losses(game: Game, journal: Journal, rules: Rules, withheld: Withheld) -> list[str]:
    """One paragraph, or none. Of one person's tracks it tells only plain counts, such as money."""
    prep = {entry.n for entry in (*outfitting(journal), *after_the_end([*journal.standing()]))}
    spares = spare_characters(journal)

    def counts(entry: Entry) -> bool:
        if entry.who and spares.issuperset(entry.who):
            return False
        return entry.n not in prep and is_public(entry, journal.opening.session, withheld)

    def wanted(entry: Entry, track: Track, holder: Holder) -> bool:
        personal = isinstance(holder, Character | Ally)
        moment = journal.opening.session, entry.n
        hidden_since = any(moment <= withheld.tracks.last_lost(s) for s in subjects(track, holder))
        return not (
            track.hidden or hidden_since or track.scope == "gm" or (personal and track.most)
        )

    alike: dict[str, list[str]] = {}
    for name, gains in Gains.of(game, journal, lambda _: rules, counts, wanted).by_owner(
        journal.table
    ):
        alike.setdefault(_deeds(gains), []).append(name)
    told = [sentence(f"{_subject(names)} {deeds}") for deeds, names in alike.items()]
    if told[_MOST_SENTENCES:]:
        told[_MOST_SENTENCES:] = ["The log has the rest."]
    return [" ".join(["All told:", *told])] if told else []


def _subject(names: Sequence[str]) -> str:
    return f"{listing(names)} each" if names[1:] else names[0]


def _deeds(gains: Sequence[NetChange]) -> str:
    """ "gained 40 Credits and Rope, and lost 2 Flare"."""
    ways = (
        ("gained", [g for g in gains if g.amount > 0]),
        ("lost", [g for g in gains if g.amount < 0]),
    )
    return ", and ".join(f"{verb} {_things(things)}" for verb, things in ways if things)


def _things(gains: Sequence[NetChange]) -> str:
    named = [
        gain.name
        if gain.is_item and abs(gain.amount) == 1
        else amount_of(abs(gain.amount), gain.name)
        for gain in gains
    ]
    if len(named) > _MOST_NAMED + 1:
        named[_MOST_NAMED:] = [counted(len(named) - _MOST_NAMED, "other thing")]
    return listing(named)
