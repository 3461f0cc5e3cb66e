"""The kinds of log entry, and what is true of every entry of a kind.

An entry stores its kind as a word, such as `scene_start`. Code never spells that word: it names
the command's class, as in `entry.is_a(StartScene)`, or asks for a trait, as in
`entry.has(Trait.ENDS_SCENE)`. Registering a rule declares its kind here, so a saved session can
be read and skimmed with no bus at hand. A kind therefore has the same traits in every game.

Most rules are not imported at launch. A question whose answer could depend on one of them
imports them all first, so the answer is the same whenever it is asked.
"""

from collections.abc import Callable
from enum import Flag, auto

from apocrypha_tui.core.command import Command


class Trait(Flag):
    NONE = 0
    NOTE = auto()
    """It is nothing but its text."""
    NO_EFFECT = auto()
    """Nothing in the story can depend on it, and it depends on nothing."""
    OUTSIDE_STORY = auto()
    """It cannot take the place of an earlier entry."""
    HOUSEKEEPING = auto()
    """It is never counted as play, although the players may see it."""
    PREPARES = auto()
    """After a session's end it is preparation for the next, even if the players see it."""
    ENDS_SCENE = auto()
    STARTS_SESSION = auto()
    AUTOMATIC = auto()
    """Each computer makes it for itself, so it is no sign that anyone played there."""
    UNDOING = auto()
    """It takes another entry back, or brings one back."""
    ANONYMOUS = auto()
    """Nobody is to learn who sent it, so it is logged without a sender or any words."""
    MAKES_CHARACTER = auto()
    """A newcomer may ask the GM to carry it out."""
    SECRET_NAMES = auto()
    """Its receipt names something that a correction may hide from the players, or rename."""
    LEADS_TO_TEXT = auto()
    """Its one highlight names no subject, and a recap follows that with the entry's text."""
    SHOWS_PICTURE = auto()
    """It is nothing but a picture and its caption, so players lose it when that is withdrawn."""
    MAY_LACK_COMMAND = auto()
    """It may be saved as changes alone, which are then made again in place of its rule."""


KNOWN_AT_LAUNCH = Trait.ENDS_SCENE | Trait.STARTS_SESSION | Trait.UNDOING
"""The first frame asks for these, so each rule that has one must be imported with its game."""


class WithoutCommand:
    """The base of the classes that stand for a kind of entry that no command makes."""


class ImportEntry(WithoutCommand):
    """Files were imported."""


class RequestEntry(WithoutCommand):
    """A command was put aside until someone approves it."""


EntryType = type[Command] | type[WithoutCommand]
_TRAITS: dict[str, Trait] = {}
_TYPES: dict[str, set[type]] = {}
"""By kind, the classes that make it, and their bases."""
_KINDS: dict[type, str] = {}
"""The kind of each class that has a rule of its own."""
_loaders: set[Callable[[], object]] = set()


def declare(kind: str, entry_type: EntryType, traits: Trait) -> None:
    if _TRAITS.setdefault(kind, traits) != traits:
        raise TypeError(f"Every rule of the kind {kind} needs the same traits: {_TRAITS[kind]}.")
    _TYPES.setdefault(kind, set()).update(entry_type.__mro__)
    _KINDS[entry_type] = kind


def declare_later(load: Callable[[], object]) -> None:
    """`load` registers more rules. It is called before any answer that they could change."""
    _loaders.add(load)


def load_rules() -> None:
    """Import and register every rule of the games that are in use."""
    # A loader stays listed until it has finished, so that no other thread answers too soon.
    for load in [*_loaders]:
        load()
        _loaders.discard(load)


def kind_for(entry_type: EntryType) -> str:
    """The word under which the entries of this one command are stored."""
    if entry_type not in _KINDS:
        load_rules()
    return _KINDS[entry_type]


def kind_is(kind: str, *entry_types: EntryType) -> bool:
    """Whether it is the kind of one of these classes, or of a subclass."""
    if _loaders and not all(each in _KINDS for each in entry_types):
        load_rules()
    return kind in _TYPES and not _TYPES[kind].isdisjoint(entry_types)


def kind_has(kind: str, trait: Trait) -> bool:
    if _loaders and kind not in _TRAITS and trait not in KNOWN_AT_LAUNCH:
        load_rules()
    return trait in _TRAITS.get(kind, Trait.NONE)


declare("import", ImportEntry, Trait.HOUSEKEEPING | Trait.MAY_LACK_COMMAND)
declare("request", RequestEntry, Trait.NO_EFFECT)
