"""Asking chance: a card's own table, the oracle, a name or a spark. None changes the table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.facts import Drawn
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FINAL
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import Line, identity, listing, shorten
from apocrypha_tui.features.improvising.rules.tables import ORACLE_SIDES, Generator, Improvising
from apocrypha_tui.features.notebook.rules.card_states import read_card
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.rolls.rules.context import require_face
from apocrypha_tui.features.table.rules.context import RuleContext

if TYPE_CHECKING:
    from apocrypha_tui.features.improvising.rules.random_tables.dice_table import DiceTable
    from apocrypha_tui.features.improvising.rules.random_tables.drawing import Drawing, DrawnRow

book = Rulebook("Improvising", traits=Trait.NO_EFFECT, gives_way=True)
Odds = Literal["sure", "likely", "even", "unlikely", "remote"]
ODDS: tuple[Odds, ...] = get_args(Odds)
_LONGEST_ROW = 1_000
_LARGEST_TOTAL = 999_999
_MOST_REAL_DICE = 4
_TRIES = 5
"""At drawing something that this session has not had yet."""


class ChanceCommand(Command):
    face: int | None = None
    """What real dice came to. Without it, the app rolls."""
    public: bool = False
    """The players get the result too."""


def _read_chance(args: Args, most: int = 1) -> tuple[list[int], bool]:
    """What up to `most` throws of real dice came to, and whether the result is public."""
    totals, public = list[int](), False
    while option := args.clause("dice", "public"):
        public = public or option == "public"
        while option == "dice" and (not totals or (args.at_number() and len(totals) < most)):
            totals.append(args.number("the dice's total", -_LARGEST_TOTAL, _LARGEST_TOTAL))
    return totals, public


class DrawFromCard(ChanceCommand):
    card: CardRef
    under: Line = ""
    """The name of the list or of the column, in a card that has several."""
    further: tuple[int, ...] = ()
    """For a table such as `d6;d6`, what the real dice after the first came to."""


class _Source(NamedTuple):
    name: str
    table: "DiceTable"


def _sources(tables: "Sequence[DiceTable]") -> tuple[list[_Source], list[_Source]]:
    """The tables by name, and what else `from` takes: a heading, a block id or a column."""
    named = {identity(table.name): _Source(table.name, table) for table in tables}
    others = [
        *(_Source(name, table) for table in tables for name in (table.heading, table.block_id)),
        *(_Source(f"^{table.block_id}", table) for table in tables if table.block_id),
        *(_Source(column, table.only(column)) for table in tables for column in table.columns),
    ]
    first = {identity(each.name): each for each in reversed(others) if each.name}
    return [*named.values()], [each for name, each in first.items() if name not in named]


def _drawing(context: RuleContext) -> "Drawing":
    from apocrypha_tui.features.improvising.rules.random_tables.drawing import Drawing

    return Drawing(context.services.notebook, context.die)


def _read_draw(context: RuleContext, args: Args) -> DrawFromCard:
    card, under = read_card(context, args), ""
    if args.flag("from"):
        under = args.pick("list", *_sources(_drawing(context).tables(card))).name
    totals, public = _read_chance(args, _MOST_REAL_DICE)
    face, further = next(iter(totals), None), tuple(totals[1:])
    return DrawFromCard(card=card, under=under, face=face, further=further, public=public)


@book.rule(
    DrawFromCard,
    "draw CARD [from HEADING] [dice N] [public]",
    "card add Weather -- - Fog\ndraw Weather",
    read=_read_draw,
    aside=True,
    assistant=FINAL,
)
def draw(context: RuleContext, command: DrawFromCard) -> None:
    """Draw from a card's list or dice table. Only the GM sees the result, unless it is `public`."""
    card, drawing = command.card, _drawing(context)
    tables = drawing.tables(card)
    table = find(command.under, "list", *_sources(tables)).table if command.under else tables[0]
    real = () if command.face is None else (command.face, *command.further)
    row = drawing.draw(card, table, real)
    words, (first, *others) = shorten(row.words, _LONGEST_ROW), drawing.throws
    context.command = replace(command, face=first.totals[0], further=first.totals[1:])
    context.drawn = Drawn(what="row", words=words, source=card.name, throws=(first, *others))
    if command.public:
        _say_in_public(context, row, words)
    else:
        context.say_to_gm(f"Drawn: {words}")
    context.say_to_gm(str(first))
    if others:
        context.say_to_gm(shorten(f"then {'; '.join(map(str, others))}", _LONGEST_ROW))


def _say_in_public(context: RuleContext, row: "DrawnRow", words: str) -> None:
    from apocrypha_tui.features.improvising.rules.random_tables.for_players import PlayersDraw

    players = PlayersDraw(context)
    seen, why = shorten(players.of(row), _LONGEST_ROW), "; ".join(dict.fromkeys(players.withheld))
    if not seen:
        context.say_to_gm(f"Drawn: {words}")
        context.warn(f"the players get none of it: {why or 'it has no words'}")
        return
    context.say(f"Drawn: {words}", players=f"Drawn: {seen}")
    if why:
        context.say_to_gm(f'the players read "{seen}"')
        context.say_to_gm(f"withheld: {why}")


class AskOracle(ChanceCommand):
    """Its text is the question."""

    odds: Odds = "even"


def _read_oracle(context: RuleContext, args: Args) -> AskOracle:
    odds, (totals, public) = args.flag(*ODDS) or "even", _read_chance(args)
    return AskOracle(odds=odds, face=next(iter(totals), None), public=public)


@book.rule(
    AskOracle,
    "oracle [sure|likely|even|unlikely|remote] [dice N] [public] -- QUESTION",
    "oracle likely -- Is the gate still open?",
    read=_read_oracle,
    aside=True,
    assistant=FINAL,
    traits=Trait.LEADS_TO_TEXT,
)
def oracle(context: RuleContext, command: AskOracle) -> None:
    """Have a d100 answer yes or no, at even odds or those given. A `public` answer goes into the
    players' log and the recap."""
    context.needs_text("a question that yes or no can answer")
    tables = Improvising.of(context.services)
    face = context.die(ORACLE_SIDES) if command.face is None else command.face
    answer = tables.oracle.answer(command.odds, require_face(face, ORACLE_SIDES))
    context.command = replace(command, face=face)
    context.drawn = Drawn(what="answer", words=answer.words, source=command.odds)
    context.tell(f"Oracle: {answer.words.upper()}", public=command.public)
    context.say(f"{command.odds} ({tables.oracle.odds[command.odds]}% yes): {face} on d100")
    if answer.twist:
        context.say(f"twist: {_something_new(context, tables.sparks['twist'])}")
    if command.public:
        context.highlight("", f"The oracle answered “{answer.words.lower()}”")


def _something_new(context: RuleContext, generator: Generator) -> str:
    had = {entry.drawn.words for entry in context.journal.entries if entry.drawn}
    tries = (generator.draw(context.die) for _ in range(_TRIES))
    return next((words for words in tries if words not in had), "") or generator.draw(context.die)


def _generate(
    context: RuleContext, what: Literal["name", "spark"], among: Mapping[str, Generator], key: str
) -> None:
    if key not in among:
        raise Refusal(f'There is no {what} of the sort "{key}": choose {listing(among, "or")}.')
    words = _something_new(context, among[key])
    context.drawn = Drawn(what=what, words=words, source=key, kind=among[key].kind)
    context.say_to_gm(f"{what.capitalize()} ({key}): {words}")


class _Sort(NamedTuple):
    name: str


class DrawName(Command):
    style: Line = ""
    """Without one, chance chooses among the styles for people."""


def _read_sort(args: Args, among: Mapping[str, Generator]) -> str:
    """Its first letters will do."""
    if sort := args.flag(*among):
        return sort
    return args.pick("sort", [*map(_Sort, among)]).name if args.more else ""


def _read_name(context: RuleContext, args: Args) -> DrawName:
    return DrawName(style=_read_sort(args, Improvising.of(context.services).names))


@book.rule(DrawName, "name [STYLE]", "name river", read=_read_name, aside=True, assistant=FINAL)
def name(context: RuleContext, command: DrawName) -> None:
    """Draw a name for a person or, by its style, for a place, an inn, a ship, a faction or a
    thing."""
    styles = Improvising.of(context.services).names
    people = [key for key, style in styles.items() if style.kind == "person"]
    style = command.style or people[context.die(len(people)) - 1]
    context.command = replace(command, style=style)
    _generate(context, "name", styles, style)


class DrawSpark(Command):
    sort: Line = "complication"


def _read_spark(context: RuleContext, args: Args) -> DrawSpark:
    sort = _read_sort(args, Improvising.of(context.services).sparks)
    return DrawSpark(sort=sort) if sort else DrawSpark()


@book.rule(DrawSpark, "spark [SORT]", "spark cost", read=_read_spark, aside=True, assistant=FINAL)
def spark(context: RuleContext, command: DrawSpark) -> None:
    """Draw an idea for a complication or, by its sort, for a cost, a twist, a person and more."""
    _generate(context, "spark", Improvising.of(context.services).sparks, command.sort)
