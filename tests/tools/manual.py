"""Fill in the parts of docs/ that come from the app itself: `make docs`.

A page marks each with `<!-- generated: PART [GAME] -->` and `<!-- end -->`. The rest is its own.
"""

import re
from argparse import SUPPRESS
from functools import cache
from itertools import groupby
from pathlib import Path

from apocrypha_tui.files import shipped
from apocrypha_tui.frontends.cli.parser import build_parser
from apocrypha_tui.frontends.tui.keymap import key_label
from apocrypha_tui.frontends.tui.settings import gm_keymap
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.game_files import reference, usual_rules
from apocrypha_tui.wiring import GAMES
from tests.tools.schema import SCHEMA, schema_text

DEFAULT = next(iter(GAMES))
DOCS = Path(__file__).parents[2] / "docs"
PART = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)
FILE_GAME = "parish-watch"
"""It stands for all games from a file."""
_MOVES = {"move": "Jury-rig", "playbook_move": "Overclock"}
# Who stands in for the blanks of a rule's example, from each game's demo.
CAST = {
    "apocrypha": {
        "pc": "Mira",
        "keyword": "Smuggler",
        "foe": "Tollkeeper",
        "foe_keyword": "Patience",
        "ability": "Price",
        "beast": "Wisp",
        "track": "hope",
        **_MOVES,
    },
    "aprpg": {"pc": "Dell", "aspect": "Walker", "foe": "Conductor", "beast": "Dog", **_MOVES},
    FILE_GAME: {"pc": "Abel", "foe": "Widow", "move": "Stand", "playbook_move": "Back"},
}


@cache
def _file_games_demo():
    return Folder.read(shipped("saves", FILE_GAME), GAMES)


def plugin(system):
    return GAMES[_file_games_demo().system if system == FILE_GAME else system]


def rules_of(system):
    """A game's commands. Those of a game from a file are as its demo has them."""
    game = plugin(system).game
    if system == FILE_GAME:
        demo = _file_games_demo()
        game = game.under(demo.rules(demo.journal().table))
    return [*game.rulebook.rules.values()]


def example(rule, system, entries=11):
    """`{last}` is the entry that the line before made, in a session that had so many `entries`."""
    lines = enumerate(rule.example.splitlines(), entries)
    return [line.format(**CAST[system], last=last) for last, line in lines]


def _code(words):
    return f"`{words}`"


def _table(head, rows):
    rows = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _own(listed, system):
    """What only that game has or, with no game, what they all have."""
    shared = [item for item in listed(DEFAULT) if all(item in listed(s) for s in GAMES)]
    return [item for item in listed(system) if item not in shared] if system else shared


def _sections(items, title_of, body):
    titles = [*dict.fromkeys(map(title_of, items))]
    ordered = sorted(items, key=lambda item: titles.index(title_of(item)))
    return "\n\n".join(
        f"### {title}\n\n{body(group)}" for title, group in groupby(ordered, title_of)
    )


def keys(system=None):
    def row(action):
        shown = " ".join(_code(key_label(key)) for key in action.keys.split())
        return shown or "palette", action.help, _code(action.name)

    return _sections(
        _own(lambda each: [*gm_keymap(plugin(each)).actions.values()], system),
        lambda action: action.group,
        lambda actions: _table(["Key", "Does", "Action"], map(row, actions)),
    )


def commands(system=None):
    def entry(rule):
        marks = " ◇" * rule.aside + " ●" * rule.seats
        typed = "".join(f"\n  {line}" for line in example(rule, system or DEFAULT))
        block = f"\n  ```{typed}\n  ```" if typed and typed.strip() != rule.usage else ""
        return f"- **{_code(rule.usage)}**{marks}  \n  {rule.summary}{block}"

    return _sections(
        _own(rules_of, system),
        lambda rule: rule.topic,
        lambda rules: "\n".join(map(entry, rules)),
    )


def _spelt(argument):
    value = "|".join(argument.choices or ()) or argument.metavar or argument.dest.upper()
    value = {0: "", "?": f"[{value}]", "+": f"{value}..."}.get(argument.nargs, value)
    return " ".join([*argument.option_strings[-1:], value]).strip()


def command_line():
    def entry(name, parser):
        # The flags that every command takes have no default of their own.
        own = [argument for argument in parser._actions if argument.default != SUPPRESS]
        names = " ".join([name, *(_spelt(a) for a in own if not a.option_strings)])
        flags = (f"\n  - {_code(_spelt(a))}: {a.help}" for a in own if a.option_strings)
        return f"- **{_code(names)}**: {parser.description}{''.join(flags)}"

    parsers = next(
        a.choices for a in build_parser(list(GAMES))._actions if isinstance(a.choices, dict)
    )
    return "\n".join(entry(name, parser) for name, parser in parsers.items())


def rules(system):
    articles = reference(GAMES[system].files, usual_rules(GAMES[system]))
    return "\n\n".join(f"### {title}\n\n{text}" for title, text in articles)


PARTS = {part.__name__: part for part in (keys, commands, command_line, rules)}


def current(page):
    """A page's text, with its generated parts as the app would have them now."""

    def fill(match):
        part, *game = match[2].split()
        return f"{match[1]}\n{PARTS[part](*game)}\n\n{match[3]}"

    return PART.sub(fill, page.read_text("utf-8"))


def main():
    if not SCHEMA.exists() or SCHEMA.read_text("utf-8") != schema_text():
        SCHEMA.write_text(schema_text(), "utf-8", newline="\n")
        print(f"Wrote docs/{SCHEMA.name}")
    for page in sorted(DOCS.glob("*.md")):
        if (text := current(page)) != page.read_text("utf-8"):
            page.write_text(text, "utf-8", newline="\n")
            print(f"Wrote docs/{page.name}")


if __name__ == "__main__":
    main()
