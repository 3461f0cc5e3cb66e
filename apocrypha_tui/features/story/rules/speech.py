"""Narration, and words that someone in the story speaks."""

import re
from collections.abc import Iterator
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Entry, Speaker
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import searchable
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId, CharacterId, Model, replace
from apocrypha_tui.core.reading import Ask, Clause, Reads
from apocrypha_tui.core.receipt import Quoted
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Right, Rulebook
from apocrypha_tui.core.text import Name, as_name, capital, one_line, shorten, some
from apocrypha_tui.features.notebook.rules.players_copies import copies_in_sight
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.table.state import Table

book = Rulebook("The log", gives_way=True)
NARRATION = "Narration"
_NOBODY = ("narration", "narrator", "the narrator", "gm", "the gm")
"""`say as` any of these is narration."""
_MOST_WARNINGS = 5
_MANNER = re.compile(r"[(,:]| [-\u2013\u2014] ")
"""What follows a name in a script, as in `Orsolya (softly)`."""


class Someone(Model):
    """Whom the GM speaks as. With neither id, it is only a name."""

    name: Name
    character: CharacterId | None = None
    card: CardId = CardId("")
    """A revealed card. Its words follow its published name, and are withdrawn with it."""


def known_speakers(table: Table) -> list[Someone]:
    """Those whom the players know, under the names that they know. The scene's own come first."""
    copies = copies_in_sight(table)

    def people(cards: list[CardId]) -> Iterator[Someone]:
        for copy in (copies[card] for card in cards if card in copies):
            if copy.kind in ("person", "faction"):
                yield Someone(name=copy.name, card=copy.id)

    everyone = (
        *people([card.id for card in table.scene_cards]),
        *(Someone(name=foe.name) for foe in table.foes if foe.status == "in_play"),
        *(Someone(name=ally.name) for ally in table.allies),
        *people([*reversed(copies)]),
    )
    party = [Someone(name=who.name, character=who.id) for who in table.party]
    by_name: dict[str, Someone] = {}
    for each in everyone:
        by_name.setdefault(searchable(each.name), each)
    return [*(by_name | {searchable(who.name): who for who in party}).values()]


def someone_called(context: RuleContext, typed: str, *, in_full: bool = False) -> Someone | None:
    """None is the narrator. Part of a name never becomes a name that the players do not know."""
    wanted, table = searchable(typed), context.table
    known = [
        *(Someone(name=who.name, character=who.id) for who in context.characters),
        *(each for each in known_speakers(table) if not each.character),
    ]
    if exact := next((each for each in known if searchable(each.name) == wanted), None):
        return exact
    if wanted in _NOBODY:
        return None
    copies, notebook = copies_in_sight(table), context.services.notebook
    link = typed.strip("[]").partition("|")[0] if typed.startswith("[[") else typed
    cards = notebook.find(link)
    if revealed := next((copies[card.id] for card in cards if card.id in copies), None):
        return Someone(name=revealed.name, card=revealed.id)

    def has_the_words(each: Someone) -> bool:
        names = (each.name, *(notebook.names(each.card) if each.card else ()))
        return any(f" {wanted} " in f" {searchable(name)} " for name in names)

    def is_secret_in(each: Someone) -> bool:
        """The words are of its true name, and not of the one that players know."""
        return bool(each.card) and wanted not in searchable(each.name)

    fitting = [] if cards else [*filter(has_the_words, known)]
    partly = [*filter(is_secret_in, fitting)] if in_full else fitting
    if len(partly) == 1:
        return partly[0]
    if any(map(is_secret_in, partly)):
        names = some([each.name for each in partly], "or")
        raise Refusal(f'"{shorten(typed)}" could be {names}: type more of the name.')
    if (read := _as_players_read(context, typed)) != typed and not cards:
        return someone_called(context, read, in_full=True)
    _require_name_alone(context, read)
    return Someone(name=read)


def _require_name_alone(context: RuleContext, typed: str) -> None:
    """With more after it, a true name would go out as typed, and a character's unmarked."""
    name = _MANNER.split(typed)[0].strip()
    who = someone_called(context, name) if searchable(name) and name != typed else None
    if who and (who.character or (who.card and searchable(name) not in searchable(who.name))):
        raise Refusal(f'Type only the name, "{name}", and put the rest among the words.')


def _as_players_read(context: RuleContext, name: str) -> str:
    from apocrypha_tui.features.notebook.rules.players_words import PlayersWords

    read = PlayersWords(context).of(name) or "someone"
    return read if read == name else capital(read)


def _read_speaker(context: RuleContext, args: Args) -> Someone | None:
    own = [Someone(name=context.own.name, character=context.own.id)] if context.seat else []
    args.offer(own or known_speakers(context.table))
    if not args.more:
        args.fail("Missing: who speaks")
    words = args.rest()
    try:
        typed = str(as_name(" ".join(word.text for word in words)))
    except ValueError as error:
        raise Refusal(f"{str(error).capitalize()}: type another for who speaks.") from None
    if own:
        # The notebook is not asked, since a refusal could then tell a player what is in it.
        is_own = f" {searchable(typed)} " in f" {searchable(own[0].name)} "
        return own[0] if is_own else Someone(name=typed)
    return someone_called(context, typed, in_full=words[0].quoted)


class Say(Command):
    speaker: Annotated[
        Someone | None,
        Reads(_read_speaker, "who speaks", show=lambda _, s: s.name if s else "", answer="phrase"),
        Clause("as"),
        Ask("Who", "Who speaks? Leave it empty for narration."),
    ] = None
    source: CardId = CardId("")
    """The card that the words are from, where its links are followed."""


@book.rule(
    Say,
    "say [as NAME] -- TEXT",
    "say -- Fog rolls off the water.\nsay as The Ferryman -- Two coins each.",
    aside=True,
    seats=True,
    assistant=Right("free", 'they speak for themselves. Ask them with "say", and wait', "refused"),
    traits=Trait.NOTE | Trait.NO_EFFECT,
)
def say(context: RuleContext, command: Say) -> None:
    """Narrate, or speak as someone, on every screen. From a seat, that character speaks."""
    typed, who = context.needs_text("the words"), command.speaker
    if player := _player(context, command):
        _tell(context, Speaker(name=context.anyone(player).name, voice="player"))
        return
    if who is None:
        _tell(context, Speaker(voice="narrator"))
    elif character := who.character or (not who.card and _character_called(context, who.name)):
        _tell(context, Speaker(name=context.anyone(character).name, voice="for_player"))
    elif who.card:
        if (copy := copies_in_sight(context.table).get(who.card)) is None:
            raise Refusal(f"{who.name} is not revealed: reveal the card, or give another name.")
        context.card = who.card
        _tell(context, Speaker(name=copy.name, voice="other"))
    else:
        _tell(context, Speaker(name=who.name, voice="other"))
        _warn_if_secret(context, who.name)
    context.text = spoken_words(context, typed, command.source or None)
    context.command = replace(command, text=context.text)


def _player(context: RuleContext, command: Say) -> CharacterId | None:
    """The character whose own player speaks. Corrected words stay theirs."""
    named, old = command.speaker, context.replay.old
    if context.seat:
        if named and named.character != context.own.id:
            raise Refusal(f"You speak as {context.own.name}: leave out the name.")
        return context.own.id
    if old and old.seat and old.has(Trait.NOTE) and (not named or named.character == old.seat):
        return old.seat if old.speaker else None
    return None


def _character_called(context: RuleContext, name: str) -> CharacterId | None:
    """A command can come with only a name, which players would take for that character."""
    wanted = searchable(name)
    return next((each.id for each in context.characters if searchable(each.name) == wanted), None)


def _tell(context: RuleContext, speaker: Speaker) -> None:
    context.speaker = speaker
    if speaker.voice == "narrator":
        context.say(NARRATION)
    else:
        context.say((Quoted(speaker.name) if context.card else speaker.name, " says"))
    if speaker.voice == "for_player":
        context.say(speaker.remark)


def _warn_if_secret(context: RuleContext, name: str) -> None:
    table, alone = context.table, _MANNER.split(name)[0].strip() or name
    wanted = searchable(alone)
    known = any(searchable(each.name) == wanted for each in known_speakers(table))
    waits = any(f.status == "waiting" and searchable(f.name) == wanted for f in table.foes)
    spoke = (entry.speaker for entry in context.journal.latest_first() if entry.speaker)
    if known or any(each.name == name for each in spoke):
        return
    cards, copies = context.services.notebook, copies_in_sight(table)
    secret = (card for card in cards.cards() if card.kind == "person" and card.id not in copies)
    if (
        waits
        or cards.find(alone)
        or any(f" {wanted} " in f" {searchable(c.name)} " for c in secret)
    ):
        context.warn(f"{alone} is still secret, but players read this name")


def spoken_words(context: RuleContext, typed: str, source: CardId | None = None) -> str:
    """What players get of the GM's words. The receipt tells the GM what they do not get."""
    from apocrypha_tui.features.notebook.rules.players_words import PlayersWords

    for_players = PlayersWords(context, source)
    words = for_players.in_lines(typed)
    left_out = [f'"{shorten(one_line(each), 80)}"' for each in for_players.left_out]
    if not words:
        cause = f"All of it is withheld: {some(left_out)}" if left_out else "That has no words"
        raise Refusal(f'{cause}. Word it otherwise, or keep it to yourself with "secret -- TEXT".')
    if left_out:
        context.warn(f"left out: {some(left_out)}")
    copies = copies_in_sight(context.table)
    for card in context.services.notebook.named_in(words) if copies else ():
        known_as = copies[card.id].name if card.id in copies else card.name
        if card.name in words and card.name not in known_as:
            context.warn(f"the words name {card.name}, whom the players know as {known_as}")
    for warning in [*dict.fromkeys(for_players.warnings)][:_MOST_WARNINGS]:
        context.warn(warning)
    return words


def caption_words(context: RuleContext, typed: str, source: CardId | None = None) -> str:
    """A caption stays as it was typed, unless it has a link or a part that is withheld."""
    from apocrypha_tui.markdown.links import links_in
    from apocrypha_tui.markdown.pictures import passages_less_pictures

    withholds = any(each.withheld or each.left_out for each in passages_less_pictures(typed))
    return spoken_words(context, typed, source) if withholds or any(links_in(typed)) else typed


def reworded(context: RuleContext, entry: Entry, typed: str) -> str:
    """New words for an entry. Speech and captions are withheld from as they were at first."""
    if entry.has(Trait.SHOWS_PICTURE):
        return caption_words(context, typed)
    return spoken_words(context, typed) if entry.speaker else typed
