"""Asking chance: a card's own table, the oracle, a name or a spark. None changes the table."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.entry import Drawn
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import Clause, Number, Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FINAL, Rulebook
from apocrypha_tui.core.text import Line, identity, listing, shorten
from apocrypha_tui.features.improvising.rules.generators import ORACLE_SIDES, Generator, Improvising
from apocrypha_tui.features.notebook.rules.card_states import reads_card, state_of
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.rolls.rules.context import require_face
from apocrypha_tui.features.table.rules.context import RuleContext

if TYPE_CHECKING:
    from apocrypha_tui.features.improvising.rules.random_tables.dice_table import DiceTable
    from apocrypha_tui.features.improvising.rules.random_tables.drawing import Drawing, DrawnRow

book = Rulebook("Improvising", traits=Trait.NO_EFFECT, gives_way=True)
Odds = Literal["sure", "likely", "even", "unlikely", "remote"]
_LONGEST_ROW = 1_000
_LARGEST_TOTAL = 999_999
_MOST_REAL_DICE = 4
_TRIES = 5
"""At drawing something that this session has not had yet."""


_TOTAL = Number("the dice's total", -_LARGEST_TOTAL, _LARGEST_TOTAL)
_Public = Annotated[bool, Clause(once=True, group=1)]
"""The players get the result too."""
_REAL_DICE = Clause("dice", once=True, group=1)
"""What real dice came to. Without it, the app rolls."""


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


def _read_list(context: RuleContext, args: Args) -> str:
    card = cast("CardRef", args.fields["card"])
    return args.pick("list", *_sources(_drawing(context).tables(card))).name


def _read_totals(context: RuleContext, args: Args) -> int:
    """The first total. Any others go into the field `further`."""
    totals = [_TOTAL.read(context, args)]
    while args.at_number() and len(totals) < _MOST_REAL_DICE:
        totals.append(_TOTAL.read(context, args))
    args.fields["further"] = tuple(totals[1:])
    return totals[0]


class DrawFromCard(Command):
    card: Annotated[CardRef, reads_card()]
    under: Annotated[Line, Reads(_read_list), Clause("from", once=True)] = ""
    """The name of the list or of the column, in a card that has several."""
    face: Annotated[int | None, Reads(_read_totals), _REAL_DICE] = None
    further: tuple[int, ...] = ()
    """For a table such as `d6;d6`, what the real dice after the first came to."""
    public: _Public = False


@book.rule(
    DrawFromCard,
    "draw CARD [from HEADING] [dice N] [public]",
    "card add Weather -- - Fog\ndraw Weather",
    aside=True,
    assistant=FINAL,
)
def draw(context: RuleContext, command: DrawFromCard) -> None:
    """Draw from a card's list or dice table. Only the GM sees the result, unless it is `public`."""
    card, drawing = command.card, _drawing(context)
    state_of(context, card)  # A correction cannot draw from a card that was written later.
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


class AskOracle(Command):
    """Its text is the question."""

    odds: Odds = "even"
    face: Annotated[int | None, _TOTAL, _REAL_DICE] = None
    public: _Public = False


@book.rule(
    AskOracle,
    "oracle [sure|likely|even|unlikely|remote] [dice N] [public] -- QUESTION",
    "oracle likely -- Is the gate still open?",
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


def _reads_sort(among: Callable[[Improvising], Mapping[str, Generator]]) -> Reads[RuleContext, str]:
    def read(context: RuleContext, args: Args) -> str:
        """Its first letters will do."""
        sorts = among(Improvising.of(context.services))
        if args.at(*sorts) or not args.more:
            return args.choice(*sorts)
        return args.pick("sort", [*map(_Sort, sorts)]).name

    return Reads(read)


class DrawName(Command):
    style: Annotated[Line, _reads_sort(lambda tables: tables.names)] = ""
    """Without one, chance chooses among the styles for people."""


@book.rule(DrawName, "name [STYLE]", "name river", aside=True, assistant=FINAL)
def name(context: RuleContext, command: DrawName) -> None:
    """Draw a name for a person or, by its style, for a place, an inn, a ship, a faction or a
    thing."""
    styles = Improvising.of(context.services).names
    people = [key for key, style in styles.items() if style.kind == "person"]
    style = command.style or people[context.die(len(people)) - 1]
    context.command = replace(command, style=style)
    _generate(context, "name", styles, style)


class DrawSpark(Command):
    sort: Annotated[Line, _reads_sort(lambda tables: tables.sparks)] = "complication"


@book.rule(DrawSpark, "spark [SORT]", "spark cost", aside=True, assistant=FINAL)
def spark(context: RuleContext, command: DrawSpark) -> None:
    """Draw an idea for a complication or, by its sort, for a cost, a twist, a person and more."""
    _generate(context, "spark", Improvising.of(context.services).sparks, command.sort)
