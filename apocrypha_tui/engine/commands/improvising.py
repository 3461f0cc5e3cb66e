"""Asking chance: a card's own table, the oracle, a name or a spark. None changes the table."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.card_rules import read_card
from apocrypha_tui.engine.cards import CardRef
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.context import RuleContext, require_face
from apocrypha_tui.engine.facts import Drawn
from apocrypha_tui.engine.improvising import ORACLE_SIDES, Generator, Improvising
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.names import find
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import Line, listing, shorten

if TYPE_CHECKING:
    from apocrypha_tui.engine.dice_tables import DiceTable

book = Rulebook("Improvising")
Odds = Literal["sure", "likely", "even", "unlikely", "remote"]
ODDS: tuple[Odds, ...] = get_args(Odds)
_LONGEST_ROW = 1_000
_TRIES = 5
"""At drawing something that this session has not had yet."""


class ChanceCommand(Command):
    face: int | None = None
    """What real dice came to. Without it, the app rolls."""
    public: bool = False
    """The players get the result too."""


def _read_chance(args: Args) -> tuple[int | None, bool]:
    face, public = None, False
    while option := args.clause("dice", "public"):
        if option == "dice":
            face = args.number("the dice's total")
        else:
            public = True
    return face, public


class DrawFromCard(ChanceCommand):
    card: CardRef
    under: Line = ""
    """The heading of the list, in a card that has several."""


def tables_in(context: RuleContext, card: CardRef) -> "list[DiceTable]":
    """The first under each heading, with those that have numbers before plain lists."""
    from apocrypha_tui.engine.dice_tables import dice_tables

    tables = dice_tables(context.engine.services.notebook.body(card.id), card.name)
    by_name: dict[str, DiceTable] = {}
    for table in sorted(tables, key=lambda table: not table.numbered):
        by_name.setdefault(table.name, table)
    if not by_name:
        raise Refusal(f"{card.name} has no list or table to draw from, or all of it is ticked off.")
    return [*by_name.values()]


def _read_draw(context: RuleContext, args: Args) -> DrawFromCard:
    card = read_card(context, args)
    under = args.pick("list", tables_in(context, card)).name if args.flag("from") else ""
    face, public = _read_chance(args)
    return DrawFromCard(card=card, under=under, face=face, public=public)


@book.rule(
    DrawFromCard,
    "draw CARD [from HEADING] [dice N] [public]",
    "card add Weather -- - Fog\ndraw Weather",
    read=_read_draw,
    aside=True,
)
def draw(context: RuleContext, command: DrawFromCard) -> None:
    """Draw from a card's list or dice table. Only the GM sees the result, unless it is `public`."""
    from apocrypha_tui.engine.card_words import PlayersWords
    from apocrypha_tui.markdown.blocks import plain

    card, tables = command.card, tables_in(context, command.card)
    table = find(command.under, "list", tables) if command.under else tables[0]
    drawn = table.draw(context.die, command.face)
    words = shorten(plain(drawn.words), _LONGEST_ROW)
    context.command = replace(command, face=drawn.total)
    context.drawn = Drawn(what="row", words=words, source=card.name)
    source = f"{card.name}, {table.name}" if tables[1:] and table.name != card.name else card.name
    if command.public:
        seen = shorten(PlayersWords(context).of(drawn.words), _LONGEST_ROW)
        context.say(f"Drawn: {words}", players=f"Drawn: {seen}")
    else:
        context.say_to_gm(f"Drawn: {words}")
    context.say_to_gm(f"{source}: {drawn.total} on {drawn.dice}")


class AskOracle(ChanceCommand):
    """Its text is the question."""

    odds: Odds = "even"


def _read_oracle(context: RuleContext, args: Args) -> AskOracle:
    odds, (face, public) = args.flag(*ODDS) or "even", _read_chance(args)
    return AskOracle(odds=odds, face=face, public=public)


@book.rule(
    AskOracle,
    "oracle [sure|likely|even|unlikely|remote] [dice N] [public] -- QUESTION",
    "oracle likely -- Is the gate still open?",
    read=_read_oracle,
    aside=True,
)
def oracle(context: RuleContext, command: AskOracle) -> None:
    """Have a d100 answer yes or no, at even odds or those given. A `public` answer goes into the
    players' log and the recap."""
    context.needs_text("a question that yes or no can answer")
    tables = Improvising.of(context.engine.services)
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
    return DrawName(style=_read_sort(args, Improvising.of(context.engine.services).names))


@book.rule(DrawName, "name [STYLE]", "name river", read=_read_name, aside=True)
def name(context: RuleContext, command: DrawName) -> None:
    """Draw a name for a person or, by its style, for a place, an inn, a ship, a faction or a
    thing."""
    styles = Improvising.of(context.engine.services).names
    people = [key for key, style in styles.items() if style.kind == "person"]
    style = command.style or people[context.die(len(people)) - 1]
    context.command = replace(command, style=style)
    _generate(context, "name", styles, style)


class DrawSpark(Command):
    sort: Line = "complication"


def _read_spark(context: RuleContext, args: Args) -> DrawSpark:
    sort = _read_sort(args, Improvising.of(context.engine.services).sparks)
    return DrawSpark(sort=sort) if sort else DrawSpark()


@book.rule(DrawSpark, "spark [SORT]", "spark cost", read=_read_spark, aside=True)
def spark(context: RuleContext, command: DrawSpark) -> None:
    """Draw an idea for a complication or, by its sort, for a cost, a twist, a person and more."""
    _generate(context, "spark", Improvising.of(context.engine.services).sparks, command.sort)
