"""The one reader of house rules, settings and game files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from apocrypha_tui.core.holders import TRACK_LIMIT
from apocrypha_tui.core.model import CardKind, Json, Model
from apocrypha_tui.core.refusal import Place, near
from apocrypha_tui.core.rules import flatten, overlay
from apocrypha_tui.core.text import Line, Name, Text, as_id, identity
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.setting.state import (
    GROUP_LIMIT,
    GroupRules,
    MoveRules,
    Rules,
    TrackRules,
)
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.game_files import StoredGame, load_pack
from apocrypha_tui.storage.typed_toml.faults import FaultyFile, FileFault, sentence
from apocrypha_tui.storage.typed_toml.positions import positions
from apocrypha_tui.storage.typed_toml.reader import Key, TypedToml, is_by_id, keys_of, typed_key
from apocrypha_tui.storage.typed_toml.syntax import Parsed, parse

ADVERSARIES, CARDS = "adversaries", "cards"
MOST_LISTED = 1_000
"""Of moves, playbooks, cards, adversaries or anything else."""
_LIMITS = {"tracks": TRACK_LIMIT, "groups": GROUP_LIMIT}
_KINDS: dict[str, type[Model]] = {"tracks": TrackRules, "moves": MoveRules, "groups": GroupRules}


class SettingCard(Model):
    name: Name
    kind: CardKind | None = None
    text: Annotated[str, Field(max_length=240_000)] = ""
    """Markdown."""


class Heading(Model):
    """What a file says of itself, and what it carries besides rules."""

    name: Name | None = None
    about: Text = ""
    extends: Line | None = None
    """The id of the game that a setting is for. A whole game has none."""
    cards: Annotated[tuple[SettingCard, ...], Field(max_length=MOST_LISTED)] = ()


def _too_long(node: object, place: Place = ()) -> Iterator[Place]:
    if isinstance(node, dict | list):
        if len(node) > MOST_LISTED:
            yield place
        for key, item in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _too_long(item, (*place, key))


class RulesToml(TypedToml):
    def parsed(self, text: str) -> Parsed:
        """A table that is far too long is refused before anything is read. Most have less room."""
        parsed = parse(text)
        if (place := next(_too_long(parsed.values), None)) is None:
            return parsed
        limit = _LIMITS.get(as_id(str(place[-1])) if place else "", MOST_LISTED)
        line = next(line for each, line in positions(parsed.text) if each[: len(place)] == place)
        cause = sentence(place, f"there can be at most {limit:,} {'of these' if place else 'keys'}")
        return Parsed("", {}, [FileFault(line, place, cause)], is_read=False)

    def advice_for(self, place: Place, value: object, keys: Sequence[str]) -> str:
        key = str(place[-1])
        if place[1:]:
            if key in (*Heading.model_fields, ADVERSARIES):
                return "If it is the whole file's, move it above the first [heading]."
            return super().advice_for(place, value, keys)
        if key in ("foe", "foes", "enemy", "enemies"):
            return f"Write [[{ADVERSARIES}]]."
        if isinstance(value, dict):
            for table, kind in _KINDS.items():
                if value.keys() <= keys_of(kind).keys():
                    return f"For a {table[:-1]} of your own, write [{table}.{key}]."
        return "Remove it, or move it under the [heading] that it belongs to."


@dataclass
class CheckedFile:
    """With any fault, the rest is only what could be made out."""

    faults: list[FileFault]
    warnings: list[FileFault] = field(default_factory=list)
    heading: Heading = field(default_factory=Heading)
    adversaries: list[Foe] = field(default_factory=list)
    house: Json = field(default_factory=dict)
    """What differs from the game's pack, as the table keeps it."""
    rules: Rules | None = None

    @property
    def lacks_only_tracks(self) -> bool:
        """Whether its only faults are in the tracks that it names, which play may have added."""
        places = (fault.place for fault in self.faults)
        named = (p[2:] and p[0] != "groups" and p[-2] in ("add", "pay", "tracks") for p in places)
        return self.rules is not None and all(named)

    def sound(self, source: object) -> "CheckedFile":
        if self.faults:
            raise FaultyFile(source, self.faults)
        return self

    def over(self, below: "CheckedFile") -> "CheckedFile":
        """With the cards and adversaries of the file that it extends, but for their namesakes."""
        cards = {identity(each.name): each for each in (*below.heading.cards, *self.heading.cards)}
        foes = {identity(each.name): each for each in (*below.adversaries, *self.adversaries)}
        heading = self.heading.model_copy(update={"cards": (*cards.values(),)})
        return CheckedFile([], self.warnings, heading, [*foes.values()], self.house, self.rules)


def check_file(
    toml: RulesToml,
    stored: StoredGame,
    *,
    under: Mapping[str, object] | None = None,
    table: Table | None = None,
) -> CheckedFile:
    """`under` is the house rules of a file that this one extends.

    At a `table`, moves may name the tracks that play has added. Rules that are in force there are
    not checked against the game again, so that nothing done in play can make their file faulty.
    """
    if not toml.is_read:
        return CheckedFile(toml.in_order())
    game, pack = stored.game, load_pack(stored.files)
    kind, values = game.rules_type, _undotted(toml.values)
    heading = _heading(toml, {key: values[key] for key in values.keys() & Heading.model_fields})
    others = {*Heading.model_fields, ADVERSARIES} - kind.model_fields.keys()
    given = toml.tidied(kind, {k: v for k, v in values.items() if k not in others}, others=others)
    _drop_unknown_ids(toml, kind, pack, given)
    below = overlay({}, under or {})

    def validated() -> Rules | None:
        return toml.validated(
            lambda own: kind.model_validate(laid_over(pack, laid_over(below, own))), given
        )

    def house(rules: Rules) -> Json:
        return _house(rules, pack, laid_over(below, given))

    rules, warnings = validated(), list[FileFault]()
    if rules and (given or below) and not (table and house(rules) == table.house):
        from apocrypha_tui.storage.settings import game_checks, references

        if game_checks.drop_games_own_tracks(toml, game.under(rules), rules, given):
            rules = validated()
        if rules:
            references.turn_into_ids(toml, given, game.under(rules), rules, table)
            rules = validated()
        if rules and not (table and house(rules) == table.house):
            toml.blame_all(game_checks.faults(game.under(rules), rules, table))
            warnings = [toml.at(*each) for each in game.under(rules).warnings_in(rules)]
    adversaries = [*_adversaries(toml, game, rules)] if rules else []
    found = house(rules) if rules else {}
    return CheckedFile(toml.in_order(), warnings, heading, adversaries, found, rules)


def laid_over(below: Mapping[str, object], above: Mapping[str, object]) -> Toml:
    """Tables are joined key by key, and the pages of the reference by title."""
    joined = dict(below)
    for key, value in above.items():
        old = joined.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            value = laid_over(old, value)
        elif key == "reference" and isinstance(old, list) and isinstance(value, list):
            titles = {identity(str(each.get("title"))) for each in value if isinstance(each, dict)}
            value = [*value, *(page for page in old if identity(page["title"]) not in titles)]
        joined[key] = value
    return joined


def _undotted(values: Toml) -> Toml:
    """`"fear.max" = 9`, in quotes, means what it does without them."""
    plain = {key: value for key, value in values.items() if "." not in typed_key(key)}
    for key, value in values.items():
        if key not in plain:
            for step in reversed(typed_key(key).split(".")[:10]):
                value = {Key.of(step): value}
            plain = laid_over(plain, value)
    return plain


def _heading(toml: TypedToml, values: Toml) -> Heading:
    heading = toml.validated(Heading.model_validate, toml.tidied(Heading, values)) or Heading()
    _blame_repeats(toml, CARDS, [card.name for card in heading.cards])
    return heading


def _adversaries(toml: TypedToml, game: Game, rules: Rules) -> Iterator[Foe]:
    def complete(fields: Toml) -> Foe:
        return game.foe_type.model_validate(game.usual_foe(rules) | fields)

    listed = toml.values.get(ADVERSARIES, [])
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        toml.blame((ADVERSARIES,), f"give each under [[{ADVERSARIES}]], with two brackets")
    else:
        for n, fields in enumerate(listed):
            tidy = toml.tidied(game.foe_type, fields, (ADVERSARIES, n))
            if foe := toml.validated(complete, tidy, (ADVERSARIES, n)):
                toml.blame_all(
                    ((ADVERSARIES, n, *at), why) for at, why in game.foe_faults(foe, rules)
                )
                yield foe.fresh()
        _blame_repeats(toml, ADVERSARIES, [str(each.get("name", "")) for each in listed])


def _blame_repeats(toml: TypedToml, key: str, names: Sequence[str]) -> None:
    first: dict[str, int] = {}
    for n, name in enumerate(names):
        if name and first.setdefault(identity(name), n) != n:
            toml.blame((key, n, "name"), f"another is called {name} too. Rename one")


def _drop_unknown_ids(
    toml: TypedToml, kind: type[Rules], pack: Mapping[str, object], given: Toml
) -> None:
    """Where the pack has a table by id, a file can change its entries but add none."""
    for name, annotation in keys_of(kind).items():
        usual, own = pack.get(name), given.get(name)
        if is_by_id(annotation) and isinstance(usual, dict) and isinstance(own, dict):
            for key in [key for key in own if key not in usual]:
                meant = near(key, usual)
                advice = toml.advice_for((name, key), own.pop(key), [*usual])
                toml.blame_unknown((name, key), (name, meant) if meant else (), advice)


def _house(rules: Rules, pack: Mapping[str, object], given: Toml) -> Json:
    """The pack's values go by dotted key, and each definition whole, after them."""
    own = rules.model_dump(mode="json", include={*given} - {*pack}, exclude_defaults=True)
    packed = rules.model_dump(mode="json", include={*given} & {*pack}, exclude_none=True)
    usual, now, house = dict(flatten(pack)), dict(flatten(packed)), Json()
    for key, _ in flatten({key: value for key, value in given.items() if key in pack}):
        if key in now and now[key] != usual.get(key):
            house[key] = now[key]
    for name, annotation in keys_of(type(rules)).items():
        if name in own and is_by_id(annotation):
            house |= {f"{name}.{as_id(key)}": each for key, each in own[name].items()}
        elif name in own:
            house[name] = own[name]
    return dict(sorted(house.items(), key=lambda pair: isinstance(pair[1], dict)))
