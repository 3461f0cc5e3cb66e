"""Level-ups, declared from the file's `[advance]` table."""

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quote
from apocrypha_tui.core.model import PartId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Option
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.advancement.rules import Advance, Advancement, Gain, Picks
from apocrypha_tui.features.moves.rules.catalog import find_move, moves_to_learn
from apocrypha_tui.features.moves.rules.reading import read_move
from apocrypha_tui.features.party.rules.reading import last_named
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.state import Adversary, Context, FileTable, Hero

FileAdvancement = Advancement[FileTable, GameFile, Hero, Adversary]
_Gain = Gain[FileTable, GameFile, Hero, Adversary]


def _raise_stat(context: Context, who: Hero, command: Advance) -> None:
    from apocrypha_tui.games.from_file.rules.characters import stat_called

    rules, stat = context.rules, stat_called(context.rules, command.part)
    was, figure = who.stat(stat.id, rules), rules.stat_figure
    if was >= rules.stats.highest:
        raise Refusal(f"{stat.name} is {figure(was)} already, the most that it can be.")
    context.put(replace(who, stats=who.stats | {stat.id: was + 1}))
    context.say(f"{stat.name} {figure(was)}→{figure(was + 1)}")


def _read_move(context: Context, args: Args) -> PartId:
    who = last_named(context)
    return PartId(read_move(context, args, lambda move: not move.is_for(who)).id)


def _learn_move(context: Context, who: Hero, command: Advance) -> None:
    from apocrypha_tui.features.moves.rules.commands import give_move

    give_move(context, who.id, find_move(context.rules, command.part))


def advancement_of(rules: GameFile) -> FileAdvancement | None:
    if (advance := rules.advance) is None:
        return None

    def stats(who: Hero, _: FileTable) -> list[Option]:
        listed = rules.stats.listed
        return [s.option(rules.stat_figure(who.stat(s.id, rules))) for s in listed]

    def moves(who: Hero, _: FileTable) -> list[Option]:
        return [
            Option(PartId(move.id), move.name, about=one_line(move.rules.when or move.rules.text))
            for move in moves_to_learn(rules, who)
        ]

    gains: dict[str, _Gain] = {
        "stat": Gain("stat", "s", "Raise a stat by 1", _raise_stat, Picks("stat", "Raise", stats)),
        "move": Gain(
            "move",
            "m",
            "Learn a move",
            _learn_move,
            Picks("move to learn", "Learn", moves, _read_move),
        ),
    }
    track, price = next(iter(advance.at.items()), ("", None))
    example = ""
    if "stat" in advance.choices and rules.stats.names:
        example = f"advance {{pc}} stat {quote(rules.stats.listed[-1].name)}"
        if track:
            example = f"track set {quote(track)} of {{pc}} {price}\n{example}"
    return Advancement(
        track=track,
        price=price,
        # A character who has nothing left to gain must not hold the table up for good.
        stops_play=lambda _: False,
        gains=[gains[word] for word in dict.fromkeys(advance.choices)],
        example=example,
    )
