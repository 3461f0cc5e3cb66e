"""The command line's grammar. Each command names its handler, as `module.function`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from apocrypha_tui.version import VERSION


def integer(typed: str) -> int:
    """A whole number. Its reader is imported late, so that `--help` loads none of the core."""
    from apocrypha_tui.core.grammar import numerals

    return numerals.integer(typed)


class _CommandParser(ArgumentParser):
    """Takes flags between the names too, as in `run CAMPAIGN --json SCRIPT`."""

    _begun = False

    # The arguments pass straight through to a method that has several overloads.
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        # The intermixed parse calls this method again, and mistakes what follows a `--`.
        if self._begun or "--" in args:
            return super().parse_known_args(args, namespace)
        self._begun = True
        return self.parse_known_intermixed_args(args, namespace)


def _add_common(parser: ArgumentParser, default: object) -> None:
    parser.add_argument("--data-dir", metavar="DIR", default=default, help="keep campaigns in DIR")
    parser.add_argument(
        "--seed", metavar="N", type=integer, default=default, help="repeatable dice"
    )


def parse_arguments(argv: Sequence[str], systems: Sequence[str]) -> Namespace:
    """A launch of the app does not wait for the other commands' parsers to be built."""
    rest = argv
    while rest and rest[0] in ("--data-dir", "--seed"):
        rest = rest[2:]
    return build_parser(systems, only_play=not rest or rest[0] == "play").parse_args(argv)


def build_parser(systems: Sequence[str], *, only_play: bool = False) -> ArgumentParser:
    """`systems` are the ids of the games, the default first."""
    parser = ArgumentParser(
        prog="apocrypha-tui",
        allow_abbrev=False,
        description="A game master's table companion for Apocrypha and APRPG. "
        "With no command, it resumes the last campaign.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    _add_common(parser, None)
    parser.set_defaults(handler="play.play", campaign=None, host=None, web=None, take_over=False)
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", parser_class=_CommandParser
    )

    def command(
        name: str,
        handler: str,
        summary: str,
        *,
        campaign: bool = True,
        json: bool = False,
        system: bool = False,
        session: bool = False,
    ) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(handler=handler, usage=sub.format_usage)
        _add_common(sub, SUPPRESS)
        if campaign:
            sub.add_argument("campaign", metavar="CAMPAIGN")
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON")
        if system:
            game = f'a game or setting that "games" lists, or its file; by default {systems[0]}'
            sub.add_argument("--system", metavar="ID|FILE.toml", default=systems[0], help=game)
        if session:
            sub.add_argument("--session", metavar="N", type=integer, help="this session only")
        return sub

    sub = command("play", "play.play", "open a campaign")
    for flag, how in (("--host", "over SSH"), ("--web", "in their browsers")):
        sub.add_argument(
            flag,
            metavar="[ADDRESS:]PORT",
            nargs="?",
            const="",
            help=f"also seat players {how}, on loopback unless an address is given",
        )
    sub.add_argument(
        "--as", dest="player", metavar="WHO", help="be that player, or new, or a spectator"
    )
    sub.add_argument("--take-over", action="store_true", help="end the app that has it open")
    if only_play:
        return parser

    sub = command("demo", "play.demo", "open a throwaway copy of an example", campaign=False)
    sub.add_argument("system", metavar="GAME", nargs="?", type=str.lower, default=systems[0])
    command("watch", "watch.watch", "show the players' screen, live and read-only")

    sub = command("new", "campaigns.new", "create an empty campaign", campaign=False, system=True)
    sub.add_argument("name", metavar="NAME")
    command("list", "campaigns.list_all", "list the campaigns", campaign=False, json=True)
    command(
        "locate", "campaigns.locate", "say where data and settings live", campaign=False, json=True
    )
    command("rename", "campaigns.rename", "rename a campaign").add_argument("name", metavar="NAME")
    command("delete", "campaigns.delete", "move a campaign to the trash folder")
    command("house-rules", "campaigns.house_rules", "write a commented house-rules.toml")
    sub = command("setting", "games.setting", "write a campaign's setting, for another GM")
    sub.add_argument("file", metavar="FILE.toml")
    sub.add_argument("--force", action="store_true", help="overwrite a file that is there")
    sub = command("games", "games.games", "list what can be played", campaign=False, json=True)
    file = sub.add_mutually_exclusive_group()
    file.add_argument("--add", metavar="FILE", help="check a game or a setting, and install it")
    file.add_argument("--check", metavar="FILE", help="give every fault in it, with its line")
    sub = command("check", "check.check", "look for damage in the saves", campaign=False)
    sub.add_argument("campaign", metavar="CAMPAIGN", nargs="?", help="by default, all of them")
    sub.add_argument("--rescue", action="store_true", help="copy what is whole to a new campaign")
    sub.add_argument(
        "--keep",
        choices=("both", "table", "other"),
        help="where the saves have two sides, which play counts",
    )
    lost = sub.add_mutually_exclusive_group()
    for flag, about in (
        ("--restore", "put back the cards and other files that lost something, or FILE"),
        ("--decline", "accept those files, or FILE, as they are"),
    ):
        lost.add_argument(flag, metavar="FILE", nargs="?", const="", help=about)

    sub = command(
        "run", "script.run", "run table commands from a file or standard input", json=True
    )
    sub.add_argument("script", metavar="SCRIPT", nargs="?")
    sub.add_argument("--keep-going", action="store_true", help="do not stop at a refusal")
    sub.add_argument("--by", metavar="NAME", help="what the log calls this script")
    sub = command("mcp", "assistant.mcp", "serve the table to an assistant, which is then its GM")
    sub.add_argument("--trust", action="store_true", help="let it give faces, overrule and correct")
    command("show", "reading.show", "print the current state", json=True)
    sub = command("log", "reading.log", "print the log", json=True, session=True)
    sub.add_argument("--search", metavar="TEXT", default="", help="entries with all these words")
    sub.add_argument("--character", metavar="WHO", help="entries about this character")
    sub.add_argument("--kind", default="", help="entries of this kind, such as roll or scene")
    sub.add_argument("--outcome", default="", help="rolls with this outcome")
    sub.add_argument("--hide-undone", action="store_true", help="leave out what was undone")
    sub.add_argument(
        "--numbers", action="store_true", help="give each entry's number, to correct it"
    )
    command("recap", "reading.recap", "print the recap of the last session", session=True)
    sub = command(
        "notebook", "notebook.notebook", "list or search the cards, or link a vault", json=True
    )
    sub.add_argument("--search", metavar="TEXT", default="", help="cards with this name or text")
    sub.add_argument("--players", action="store_true", help="only what the players can read")
    sub.add_argument("--link", metavar="DIR", help="use that folder of Markdown, where it is")
    sub.add_argument("--unlink", action="store_true", help="stop using the linked folder")
    sub.add_argument("--folders", action="store_true", help="list the vault's folders")
    for flag, does in (
        ("--leave-out", "do not read that folder of the vault"),
        ("--search-only", "keep that folder for search only"),
        ("--as-cards", "use that folder's notes as cards again"),
    ):
        sub.add_argument(flag, metavar="FOLDER", action="append", default=[], help=does)
    command("brief", "brief.brief", "print the GM's briefing for the next session")

    sub = command("odds", "dice.odds", "print exact odds", campaign=False, json=True, system=True)
    sub.add_argument(
        "--mod", metavar="N", type=integer, required=True, help="the modifier (required)"
    )
    sub.add_argument(
        "--vs", metavar="N", type=integer, help="the difficulty, in a game that has one"
    )
    sub = command("dice", "dice.dice", "roll loose dice", campaign=False, json=True)
    sub.add_argument("dice", metavar="NOTATION|JSON", nargs="+")

    sub = command("import", "exchange.import_files", "bring in Markdown or TOML files")
    sub.add_argument("paths", metavar="PATH", nargs="+")
    sub.add_argument("--replace", action="store_true", help="overwrite names that are there")
    sub.add_argument("--keep", action="store_true", help="bring in only what is new")
    sub = command("export", "exchange.export_files", "write the campaign as Markdown")
    sub.add_argument("directory", metavar="DIR")
    sub.add_argument("--players", action="store_true", help="leave out the GM's secrets")
    sub.add_argument("--force", action="store_true", help="overwrite files it did not write")
    sub = command(
        "chronicle",
        "chronicle.chronicle",
        "write one web page to send to the players",
        session=True,
    )
    sub.add_argument("file", metavar="FILE.html")
    sub.add_argument("--force", action="store_true", help="overwrite a file that is no chronicle")
    return parser
