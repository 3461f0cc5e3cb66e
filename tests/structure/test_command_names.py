"""The source names a command by its class, and what it tells people to type exists."""

import ast
import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import pytest

import apocrypha_tui
from apocrypha_tui.core.kinds import ImportEntry, RequestEntry, kind_for
from apocrypha_tui.wiring import GAMES

ROOT = Path(apocrypha_tui.__file__).parent
RULES = [rule for plugin in GAMES.values() for rule in plugin.game.rulebook.rules.values()]
KINDS = {*(rule.kind for rule in RULES), kind_for(ImportEntry), kind_for(RequestEntry)}
VERBS = {rule.verb for rule in RULES}
FIRST_WORDS = {verb[0] for verb in VERBS}
OF_TWO_WORDS = {verb[0] for verb in VERBS if verb[1:]}
USAGE_WORDS = {word for rule in RULES for word in rule.words}
NAMES_OF_ENTRIES = ("entry", "e", "old", "rule", "saved")
TAKE_A_KIND = ("of_kind", "perform", "kind_is", "kind_has")


@cache
def sources():
    """Only the upgrade of old saves may spell a kind, since it must not change with the rules."""
    paths = (path for path in sorted(ROOT.rglob("*.py")) if "upgrade" not in path.parts)
    return {path.relative_to(ROOT): parsed(path.read_text("utf-8")) for path in paths}


def parsed(source):
    wanted = {ast.Module, ast.Compare, ast.Match, ast.Call, ast.Subscript, ast.Constant}
    return [node for node in ast.walk(ast.parse(source)) if type(node) in wanted]


def strings_in(nodes):
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


@cache
def words_of_literal_types():
    """Cards, abilities and much else have a `kind` too, whose words mypy knows."""
    subscripts = (n for nodes in sources().values() for n in nodes if isinstance(n, ast.Subscript))
    literals = (n for n in subscripts if getattr(n.value, "id", "") == "Literal")
    return {word for literal in literals for word in strings_in(ast.walk(literal))}


def listed_in(node, constants):
    """The strings that an expression spells out, itself or through the module's constants."""
    match node:
        case ast.Name(name) if name in constants:
            return listed_in(constants[name], {})
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(items):
            return [word for item in items for word in listed_in(item, constants)]
        case ast.Starred(value):
            return listed_in(value, constants)
    return strings_in([node])


def uses_of_a_kind(node):
    """Pairs of something that may be a kind, and what it is compared with or looked up in."""
    match node:
        case ast.Compare(left, _, [right]):
            return [(left, right), (right, left)]
        case ast.Match(subject, cases):
            values = (n for case in cases for n in ast.walk(case.pattern))
            return [(subject, value) for value in values]
        case ast.Call(ast.Attribute(kind, "startswith" | "endswith"), [other]):
            return [(kind, other)]
        case ast.Call(ast.Attribute(other, "get"), [kind, *_]) | ast.Subscript(other, kind):
            return [(kind, other)]
    return []


def constants_in(nodes):
    for node in nodes[0].body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                yield name, value


@cache
def importable_constants():
    pairs = (pair for nodes in sources().values() for pair in constants_in(nodes))
    return {name: value for name, value in pairs if name.isupper() and name[0] != "_"}


def spelt_kinds(nodes):
    constants = importable_constants() | dict(constants_in(nodes))
    for node in nodes:
        for kind, other in uses_of_a_kind(node):
            if getattr(kind, "attr", getattr(kind, "id", "")) == "kind":
                of_entry = ast.unparse(kind).split(".")[-2:][0] in NAMES_OF_ENTRIES
                for word in listed_in(other, constants):
                    looks_like_one = get_close_matches(word, KINDS, 1, 0.75)
                    if of_entry or (looks_like_one and word not in words_of_literal_types()):
                        yield node.lineno, word
        match node:
            case ast.Call(ast.Attribute(_, name) | ast.Name(name), [ast.Constant(str(word)), *_]):
                if name in TAKE_A_KIND:
                    yield node.lineno, word
            case ast.Constant(str(word)) if "_" in word and word.split("_")[0] in OF_TWO_WORDS:
                if get_close_matches(word, KINDS, 1, 0.92):
                    yield node.lineno, word


def unknown_commands(nodes):
    """A command is quoted as in: "pc return" brings them back."""
    for text in strings_in(nodes):
        for first, second in re.findall(r'(?<!\w)"([a-z]+)(?: ([a-z]+))?(?=[" ])', text):
            if first in OF_TWO_WORDS:
                if second and (first, second) not in VERBS:
                    yield f"{first} {second}"
            elif first not in FIRST_WORDS and is_a_slip(first, second):
                yield f"{first} {second}".strip()


def is_a_slip(first, second):
    verbs = [" ".join(verb) for verb in VERBS]
    return first not in USAGE_WORDS and get_close_matches(
        f"{first} {second}".strip(), verbs, 1, 0.83
    )


def test_no_file_spells_the_kind_of_a_command():
    found = [(str(path), *each) for path, nodes in sources().items() for each in spelt_kinds(nodes)]
    assert found == [], "Use entry.is_a(TheCommand) or entry.has(Trait...): see core/kinds.py"


def test_every_command_that_a_message_quotes_exists():
    found = [(str(p), each) for p, nodes in sources().items() for each in unknown_commands(nodes)]
    assert found == []


@pytest.mark.parametrize(
    "slip",
    [
        'entry.kind == "scene_start"',
        'step.entry.kind != "nonsense"',
        'kind in ("undo", "rdeo")',
        'QUIET = (*("note", "secert"),)\nold.kind in QUIET',
        'TONES = {"secert": 1}\nTONES.get(kind)',
        'entry.kind.startswith("card")',
        'match entry.kind:\n    case "puase": pass',
        'rulebook.of_kind("dice")',
        'LISTED = ["bestiary_remov"]',
    ],
)
def test_a_kind_that_is_spelt_out_is_found(slip):
    assert [*spelt_kinds(parsed(slip))]


@pytest.mark.parametrize("quoted", ["pc retrun", "foe summons ENTRY", "clokc remove", "retrac N"])
def test_a_misspelt_command_in_a_message_is_found(quoted):
    assert [*unknown_commands(parsed(f"""Refusal('Send "{quoted}" first.')"""))]
