"""Random tables: their dice, the tables that they call for, and what a public draw shows."""

import random
import re
from collections import Counter
from itertools import product

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.improvising.menus import draw_from, has_list
from apocrypha_tui.features.improvising.rules.random_tables.in_card import dice_tables
from apocrypha_tui.features.requests.rules.assistant_rights import has_faces


def table(*rows):
    """Markdown, from rows whose cells have " / " between them."""
    head, *body = (f"| {row.replace(' / ', ' | ')} |" for row in rows)
    return "\n".join([head, "|-" * (rows[0].count(" / ") + 1) + "|", *body, ""])


def drawn(game, line):
    return game.campaign.send(f"draw {line}").drawn.words


def counts(text, *sides):
    """How many of the ways in which those dice can fall give each row."""
    (found,) = dice_tables(text, "Card")
    assert has_list(text)

    def row(faces):
        dice = iter(zip(sides, faces, strict=True))

        def die(wanted):
            has, face = next(dice)
            assert wanted == has
            return face

        words = found.draw(die).words
        assert next(dice, None) is None
        return words

    return Counter(map(row, product(*(range(1, n + 1) for n in sides))))


@pytest.mark.parametrize(
    "text",
    [
        table("Roll 4dF / Luck", "-4 / A", "-3 to -1 / B", "0 / C", "+1 to +3 / D", "+4 / E"),
        table("4df / Luck", "−4 / A", "−3 – −1 / B", "+0 / C", "1–3 / D", ">3 / E"),
        table("`dice: 4dF` / Luck", "<-3 / A", "-1..-3 / B", "0 / C", "1, 2 or 3 / D", "4+ / E"),
        "Roll 4dF:\n\n-4 A\n-3 to -1 B\n0 C\n+1 to +3 D\n+4 E",
    ],
)
def test_a_table_for_fudge_dice_is_drawn_by_those_dice(text):
    assert counts(text, 3, 3, 3, 3) == {"A": 1, "B": 30, "C": 19, "D": 30, "E": 1}


@pytest.mark.parametrize(
    "text",
    [
        table("dice: 1d6;1d6 / What", "1-2;1-6 / A", "3-6;1 / B", "3-6;2-6 / C"),
        table("d6; d6 / What", "1,2; 1+ / A", "3-6; 1 / B", "3+; 2-6 / C"),
        table("d66 / What", "11-26 / A", "31, 41, 51, 61 / B", "32-36, 42-46, 52-56, 62+ / C"),
        table("d6 / d6 / What", "1-2 / 1-6 / A", "3-6 / 1 / B", " / 2-6 / C"),
        table("d66 / 1 / 2-6", "1-2 / A / A", "3-6 / B / C"),
        table("d6\\d6 / 1 / 2-6", "1-2 / A / A", "3-6 / B / C"),
        "d6;d6\n\n- 1-2;1-6: A\n- 3-6;1: B\n- 3-6;2-6: C",
    ],
)
def test_two_dice_may_each_give_a_part_of_the_row(game, text):
    assert counts(text, 6, 6) == {"A": 12, "B": 4, "C": 20}
    game.write("Omen", text)
    assert [drawn(game, f"Omen dice {faces}") for faces in ("4 1", "41", "4 2")] == [*"BBC"]
    assert "cannot give" in game.refused("draw Omen dice 4 7")


@pytest.mark.parametrize(
    ("text", "sides", "expected"),
    [
        (table("d4 + d6 / X", "2-4 / A", "5+ / B"), (4, 6), (6, 18)),
        (table("2d6kh1 / X", "1-5 / A", "6 / B"), (6, 6), (25, 11)),
        (table("d4×10 / X", "10 / A", "20-40 / B"), (4,), (1, 3)),
        (table("`dice: 3d6>=5` / X", "0 / A", "1-3 / B"), (6, 6, 6), (64, 152)),
        (table("dice:1d%\\|nodice / X", "01–50 / A", "51–00 / B"), (100,), (50, 50)),
        (table("d100 / X", "00-09 / A", "10-99 / B"), (100,), (10, 90)),
        (table("X / d100", "A / 01-95%", "B / 96-00%"), (100,), (95, 5)),
        (table("d10 / X", "1-8 / A", "9-0 / B"), (10,), (8, 2)),
        (table("1d66 / X", "1-6 / A", "7-66 / B"), (66,), (6, 60)),
        (table("d88 / X", "11-18 / A", "21-88 / B"), (8, 8), (8, 56)),
        (table("K6 / X", "1--2 / A", "3-6 / B"), (6,), (2, 4)),
        (table("1 / A", "2-6 / B"), (6,), (1, 5)),
        (table("d6 / Low / d6 / High", "1-2 / A / 3-6 / B"), (6,), (2, 4)),
        ("Every 1d4 hours, roll a d8.\n\n1-2 A\n3-8 B", (8,), (2, 6)),
        ("1. A\n2-5. B\n6. A", (6,), (2, 4)),
        ("1-4 A\n\n5. B\n6. B", (6,), (4, 2)),
        ("1 A\n2 B\n3 B", (3,), (1, 2)),
        ("\n".join(f"{n}. {'AB'[n == 7]}" for n in range(2, 13)), (6, 6), (30, 6)),
        ("## 2d4\n" + "- A\n" * 6 + "- B", (4, 4), (15, 1)),
    ],
)
def test_each_row_is_as_likely_as_the_tables_dice_make_it(text, sides, expected):
    assert counts(text, *sides) == dict(zip("AB", expected, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        table("Result / d6", "A / 1-5", "B / 6"),
        table("Result / **Roll**", "B / 6", "A / 1–5"),
        table("Result / `dice: 1d6`", "A / 1-5", "B / 6"),
        table("Result / Range", "A / 1-5", "B / 6"),
        table("A / 1-5", "B / 6"),
        table("d6 / 1-5 / 6", "Result / A / B"),
        "Roll a d6.\n\n" + table("Result / On", "A / 1-5", "B / 6"),
        "- (1-5) A\n- (6) B",
        "- [1-5] A\n- [6] B",
        "Roll d6\n- A (1–5)\n- B (6)",
        "## Road (d6)\n- A: 1-5\n- B: 6",
    ],
)
def test_a_tables_numbers_count_wherever_they_stand(game, text):
    assert counts(text, 6) == {"A": 5, "B": 1}
    game.write("Road", text)
    game.do("draw Road dice 6 public")
    assert seen(game) == ["Drawn: B"]


@pytest.mark.parametrize(
    ("rows", "common", "rare"),
    [
        (("Who / d6 / Where", "A / 1-5 / x", "B / 6 / y"), "A · x", "B · y"),
        (("Who / Number / d6", "A / 1-4 / 1-5", "B / 5-8 / 6"), "A · 1-4", "B · 5-8"),
        (("# / d6 / Who", "1 / 1-5 / A", "2 / 6 / B"), "1 · A", "2 · B"),
        (("Gold / d6", "10 / 1-5", "500 / 6"), "10", "500"),
    ],
)
def test_the_columns_on_both_sides_of_the_dice_are_the_result(rows, common, rare):
    assert counts(table(*rows), 6) == {common: 5, rare: 1}


def test_tables_side_by_side_may_each_have_their_dice_last(game):
    game.write(
        "Road", table("Sky / d6 / Wind / d4", "Fog / 1-5 / Calm / 1", "Sun / 6 / Gale / 2-4")
    )
    assert [drawn(game, f"Road from {name} dice 2") for name in ("sky", "wind")] == ["Fog", "Gale"]


@pytest.mark.parametrize(
    "rows",
    [
        ("Beast / Hit dice (d8)", "Rat / 1", "Wolf / 3"),
        ("Beast / Level", "Rat / 1-4", "Wolf / 5-10"),
        ("Weapon / Range", "Sling / 30", "Bow / 60"),
    ],
)
def test_amounts_after_the_words_are_not_a_tables_numbers(rows):
    assert [*counts(table(*rows), 2).values()] == [1, 1]


SEVEN = ["\n".join(f"{mark} {each}" for each in "ABCDEFG") for mark in ("-", "1.")]


@pytest.mark.parametrize("items", [*SEVEN, "\n".join(f"{n}. W{n}" for n in range(1, 8))])
@pytest.mark.parametrize(
    "above",
    [
        *("## Wolves (2d4 appear)", "## 2d4 wolves", "## Number appearing: 2d4", "Gold: 2d4"),
        *("Roll 2d4 for how many come.", "Roll 2d4 wolves:", "The bite deals 5 (2d4)."),
        "They stay for 2d4 days. Roll for their mood:",
    ],
)
def test_dice_that_are_for_something_else_do_not_weight_a_list(above, items):
    assert [*counts(f"{above}\n\n{items}", 7).values()] == [1] * 7


def test_dice_that_are_for_something_else_do_not_weight_a_column():
    assert [*counts(table("Wolves (2d4 appear)", *"ABCDEFG"), 7).values()] == [1] * 7


@pytest.mark.parametrize(
    "above",
    [
        *(
            "## Mood (2d4)",
            "## Mood: 2d4",
            "## 2d4 encounters",
            "## Mood (roll 2d4)",
            "`dice: 2d4`",
        ),
        *("**Mood (2d4)**", "Roll 2d4 for their mood:", "1d6+1 appear. Roll 2d4."),
        "## Wolves (1d7 appear)\nAt dusk, roll 2d4 on this list.",
    ],
)
def test_dice_that_are_given_as_what_to_roll_weight_a_list(above):
    assert [*counts(f"{above}\n\n{SEVEN[0]}", 4, 4).values()] == [1, 2, 3, 4, 3, 2, 1]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("1d6+1,000 gp", "1d6+1,000→100[1-6] gp"),
        ("1,000 + 1d6 gp", "1,000 + 1d6→100[1-6] gp"),
        ("`dice: 1d6+1,000` gp", "100[1-6] gp"),
        ("`dice: 1d6` × 1 000 gp", "[1-6] × 1 000 gp"),
        ("`dice: 1d6`×1.5 gp", "[1-6]×1.5 gp"),
        ("1d6 100 gp gems", "1d6→[1-6] 100 gp gems"),
        ("1d4,1d6 or 1d4+1, 200 gp", "1d4→[1-4],1d6→[1-6] or 1d4+1→[2-5], 200 gp"),
    ],
)
def test_a_number_beside_a_rows_dice_is_read_whole(game, row, words):
    game.write("Loot", f"- {row}")
    assert re.fullmatch(words.replace("+", r"\+"), drawn(game, "Loot"))


@pytest.mark.parametrize(
    "row",
    [
        *("2d6 × 1 000 gp", "2d6 × 1.000 gp", "2d6×1'000 gp", "1d6+1.5 kg", "1d6 × 2,5 kg"),
        *("1.5 × 2d6 miles", "1 000 + 2d6 gp", "1d6+1/2 days", "1d6+1,000.50 gp", "1d1,000 gp"),
    ],
)
def test_dice_with_a_number_that_cannot_be_read_whole_are_left_as_words(game, row):
    game.write("Loot", f"- {row}")
    assert drawn(game, "Loot") == row


def test_amounts_in_a_list_are_not_its_numbers():
    assert counts("- 3 wolves\n- 12 coins", 2) == {"3 wolves": 1, "12 coins": 1}
    assert counts("Roll a d2:\n\n1. 3 wolves\n2. 12 coins", 2) == {"3 wolves": 1, "12 coins": 1}
    assert counts("Roll a d2:\n- 1 000 gp\n- 2 000 gp", 2) == {"1 000 gp": 1, "2 000 gp": 1}
    assert counts("1-3 1d4 wolves\n4 Fog", 4) == {"1d4 wolves": 3, "Fog": 1}


@pytest.mark.parametrize("second", ["d4", "d6", "Roll", " / d4"])
def test_tables_side_by_side_are_each_a_table(game, second):
    gap, top = " / " * second.count("/"), 6 if second == "d6" else 4
    rows = f"1-3 / Fog / {gap}1 / Calm", f"4-5 / Rain / {gap}2-{top} / Gale", "6 / Sun"
    game.write("Road", table(f"d6 / Sky / {second} / Wind", *rows))
    assert game.offered("draw Road from") == {"Sky", "Wind"}
    assert [drawn(game, f"Road dice {n}") for n in (1, 6)] == ["Fog", "Sun"]
    assert game.do("draw Road from wind dice 2") == f"Drawn: Gale · Road, Wind: 2 on d{top}"


def test_columns_of_numbers_for_one_column_of_results_are_each_a_table(game):
    game.write(
        "Road",
        table("Day d6 / Night d6 / Who", "1-4 / 1 / Monk", "5-6 / — / Cart", "— / 2-6 / Owl"),
    )
    assert [drawn(game, f"Road from {when} dice 5") for when in ("day", "night")] == ["Cart", "Owl"]


@pytest.mark.parametrize("header", ["No.", "#", "Hit dice (d8)"])
def test_a_column_of_amounts_is_no_second_table(header):
    text = table(f"d2 / Beast / {header} / Mood", "1 / Wolf / 3 / Lean", "2 / Rat / 1 / Fat")
    assert counts(text, 2) == {"Wolf · 3 · Lean": 1, "Rat · 1 · Fat": 1}


def test_a_draw_can_take_one_column(game):
    game.write("Names", table("Given / Family", "Ada / Voss", "Bo / "))
    assert drawn(game, "Names dice 1") == "Ada · Voss"
    assert game.do("draw Names from family") == "Drawn: Voss · Names, Family: 1 on d1"


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Frozen crew\n3-6 Ice",
        "**1–2** Frozen\ncrew\n\n**3–6** Ice",
        "> 1-2 Frozen crew\n> 3-6 Ice",
    ],
)
def test_the_key_draws_from_plain_numbered_lines(game, text):
    game.write("Wreck", text)
    (card,) = game.campaign.notebook.find("Wreck")
    assert has_list(card.text)
    draw_from(GmController(game.plugin, game.campaign), card)
    assert game.bus.journal.entries[-1].drawn.words in ("Frozen crew", "Ice")


SEA = table("d2 / Sea", "1-2 / Eel")
LAND = table("dice: 1d4 / Beast / Mood", "1-3 / Wolf / Lean", "4 / Wolf / Lean")


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("[[Beasts#^land]]", "Wolf · Lean"),
        ("[[beasts^LAND]]\\|nodice", "Wolf · Lean"),
        ("[a beast](Beasts.md#%5Eland)", "Wolf · Lean"),
        ("[[Beasts#^land]]\\|mood", "Lean"),
        ("2d[[Beasts#^land]]\\|Beast", "Wolf, Wolf"),
        ("2[[Beasts#^land]]\\|Beast", "Wolf, Wolf"),
        ("[[Beasts#^land]]\\|lookup=1d2", "Wolf · Lean"),
        ("[[Beasts#Birds]]", "Crow"),
        ("[[Beasts#^air]]", "Crow"),
        ("[[Beasts]]", "Eel"),
        ("[[#^own]]", "Moth"),
        ("[[#^own]]\\|xy", "Moth"),
        ("0[[Beasts]]", "nothing"),
    ],
)
def test_a_row_draws_from_the_table_that_it_calls_for(game, call, words, gap):
    game.write("Beasts", f"{SEA}\n{LAND}{gap}^land\n\n## Birds\n- Crow\n{gap}^air")
    own = table("d2 / X", "1-2 / Moth")
    rows = table("dice: 1d6 / What", "1-5 / Nothing", f"6 / Meet `dice: {call}`!")
    game.write("Road", f"{rows}{gap}^road\n\n{own}{gap}^own")
    assert drawn(game, "Road dice 6") == f"Meet {words}!"
    assert drawn(game, "Beasts from ^land") == drawn(game, "Beasts from land") == "Wolf · Lean"


def test_dice_in_a_rows_words_are_thrown_and_every_throw_is_in_the_entry(game):
    game.write("Beasts", "- Wolf\n- Boar\n\n^land")
    row = "`dice: 2d6*10` gp, 1d4+1 rats, 7 (2d6) fire, [[d6 Hall]], `dice: 1d3[[Beasts#^land]]`"
    path = game.write("Road", table("d6 / What", f"1-6 / {row}"))
    entry = game.campaign.send("draw Road")
    road, gold, rats, count, *beasts = entry.drawn.throws
    assert (road.table, road.faces, len(beasts)) == ("Road", road.totals, *count.faces)
    assert entry.drawn.words == (
        f"{10 * sum(gold.faces)} gp, 1d4+1→{rats.faces[0] + 1} rats, 7 (2d6) fire, d6 Hall, "
        + ", ".join(("Wolf", "Boar")[beast.faces[0] - 1] for beast in beasts)
    )
    assert f"then {gold.totals[0]} on 2d6*10; " in entry.line
    path.unlink()
    game.reopen()
    game.do("retract 2")
    assert [step.entry for step in game.bus.journal.story if step.entry.drawn] == [entry]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("`dice: [[Road]]`", "without end: Road → Road."),
        ("`dice: 2[[Back]]`", "without end: Road → Back → Road."),
        ("`dice: 999999[[Beasts]]`", "Road calls for too much: a draw has at most 200 throws"),
        ("999999d6 rats", "throw from 1 to 100 dice"),
        ("`dice: 1d6/2`", 'Road gave "dice: 1d6/2". "1d6/2" is not dice notation'),
        ("`dice: 1d6 level`", "more than dice and numbers"),
        ("`dice: #monster`", "draws from a search"),
        ("`dice: [[Gone#^x]]`", 'No card is called "Gone"'),
        ("`dice: [[Beasts#^x]]`", "Beasts has no list or table with ^x"),
        ("`dice: [[Beasts]]\\|Hat`", 'no column "Hat": it has Sea'),
        ("`dice: [[Beasts]]|Sea`", "write its | as \\|"),
        ("`dice: [[Beasts]]\\|lookup=d6`", "Beasts: No row of that table is for 3"),
    ],
)
def test_a_row_that_cannot_be_drawn_says_why(game, row, cause):
    game.write("Beasts", SEA)
    game.write("Back", "- `dice: [[Road]]`")
    game.write("Road", table("d6 / What", f"1-6 / {row}"))
    assert cause in game.refused("draw Road")


def test_a_multiple_just_after_the_backticks_is_worked_out(game):
    game.write("Road", "- `dice: 1d2+1`×1,000 yards")
    assert drawn(game, "Road") in ("2000 yards", "3000 yards")


def test_an_open_ended_row_past_the_dice_is_for_real_dice_with_a_modifier(game):
    text = table("d6 / X", "0 or less / Low", "1-6 / Plain", "7+ / High")
    game.write("Road", text)
    assert counts(text, 6) == {"Plain": 6}
    assert [drawn(game, f"Road dice {n}") for n in (-1, 0, 9)] == ["Low", "Low", "High"]


def test_a_table_may_call_for_itself_if_it_can_end(game):
    game.write("Loot", table("d6 / What", "1-5 / Gem", "6 / `dice: 2[[#^loot]]`") + "^loot")
    assert re.fullmatch("Gem(, Gem)+", drawn(game, "Loot dice 6"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("100d1000 / X", "1+ / A"), "at most 20,000 apart"),
        (table("d1000;d1000 / X", "1+;1+ / A"), "20,000 results at most"),
        (table("9999d6 / X", "1+ / A"), "from 1 to 100 dice"),
        (table("d6;d6 / X", "1-6;1-6 / A", "3 / B"), 'The row "B" needs 2 numbers'),
        (table("d6;d6 / X", "1-5;1-6 / A", "6;2-6 / B"), "No row of that table is for 6;1"),
        (table("d6 / X", "1 / A", "two / B", "three / C"), 'The row "B" has no number'),
        (table("X / d6", "A / 1-4", "B / 6"), "No row of that table is for 5"),
        ("Roll d6\n- A (1-4)\n- B (6)", "No row of that table is for 5"),
        (table("Roll / X", "-1 / A", "0-1 / B"), "Say which dice"),
        ("- 1-2: A\n- 3-4: B\n- C", 'The row "C" has no number'),
    ],
)
def test_a_table_whose_dice_do_not_work_says_why(game, text, cause):
    game.write("Road", text)
    assert cause in game.refused("draw Road")


def test_a_total_of_nought_counts_as_real_dice_which_an_assistant_may_not_give(game):
    game.write("Luck", table("4dF / X", "-4 to 4 / A"))
    assert has_faces(game.bus.parse(split_line("draw Luck dice 0")))
    assert not has_faces(game.bus.parse(split_line("draw Luck")))


def seen(game):
    return game.players_log.split("\n")[2:]


@pytest.mark.parametrize(
    "header", ["GM notes", "**DM only**", "Secret", "Truth (spoiler)", "True?", "Answer"]
)
def test_a_public_draw_withholds_the_gms_column_and_says_so(any_game, header):
    any_game.write("Rumours", table(f"d2 / Rumour / {header}", "1-2 / True, bells ring / True"))
    told = any_game.do("draw Rumours dice 1 public")
    assert seen(any_game) == ["Drawn: True, bells ring"]
    assert told.startswith('Drawn: True, bells ring · True · the players read "True, bells ring"')
    assert f'withheld: the column "{header.strip("*")}"' in told


@pytest.mark.parametrize(
    "rows",
    [
        ("GM notes / d2 / Rumour", "Xyzzy / 1-2 / Bells"),
        ("d2 / 1 / 2", "Rumour / Bells / Geese", "GM notes / Xyzzy / Xyzzy"),
    ],
)
def test_the_gms_notes_are_withheld_wherever_the_dice_stand(game, rows):
    game.write("Rumours", table(*rows))
    game.do("draw Rumours dice 1 public")
    assert seen(game) == ["Drawn: Bells"]


SECRET = table("d2 / Rumour", "1-2 / Xyzzy")


@pytest.mark.parametrize(
    "text",
    [
        f"## GM notes\n### Rumours\n{SECRET}",
        "> [!faq]- Rumours\n>\n" + re.sub("(?m)^(?=.)", "> ", SECRET),
        "> [!secret]\n> - Xyzzy",
        f"<!-- gm-only -->\n\n{SECRET}\n<!-- /gm-only -->",
        ":::secret\n1-3 Xyzzy\n4 Xyzzy\n:::",
        "**GM only:**\n\n- Xyzzy\n- Xyzzy",
        "- Secret: Xyzzy",
        table("d2 / GM notes", "1-2 / Xyzzy"),
    ],
)
def test_a_public_draw_from_a_secret_table_tells_only_the_gm(game, text):
    game.write("Plugh", text)
    game.write("Road", "- They say `dice: [[Plugh]]`.")
    told = game.do("draw Plugh public")
    assert "Xyzzy" in told
    assert "warning: the players get none of it: " in told
    assert "Xyzzy" in game.do("draw Road public")
    assert seen(game) == ["Drawn: They say (…)."]


@pytest.mark.parametrize(
    "row",
    [
        *("Bells ||Xyzzy||", "Bells (GM: Xyzzy)", "Bells ^[Xyzzy]", "Bells %%Xyzzy%%"),
        *("Bells (GM: `dice: [[Plugh]]`)", "Bells <span class=spoiler>Xyzzy</span>"),
    ],
)
@pytest.mark.parametrize("form", ["- {}", "1-3 {0}\n4 {0}", "> 1. {}", table("d2 / X", "1-2 / {}")])
def test_a_public_draw_withholds_what_is_marked_within_a_row(game, form, row):
    game.write("Plugh", "- Xyzzy")
    game.write("Road", form.format(row.replace("|", "\\|") if "|" in form else row))
    game.do("draw Road public")
    assert seen(game) == ["Drawn: Bells"]


@pytest.mark.parametrize(("heading", "told"), [("Road", ["Drawn: Nothing"]), ("GM notes", [])])
def test_an_empty_row_is_as_public_as_its_table(game, heading, told):
    game.write("Road", f"## {heading}\n" + table("d2 / X", "1 / ", "2 / Fog"))
    game.do("draw Road dice 1 public")
    assert seen(game) == told


def test_a_link_in_a_nested_row_names_no_secret_card(game):
    game.write("Xyzzy", "", "person")
    game.write("Plugh", "- [[Xyzzy]] rides by")
    game.write("Road", "- At dusk, `dice: [[Plugh]]`")
    assert "withheld: Xyzzy is not revealed" in game.do("draw Road public")
    assert seen(game) == ["Drawn: At dusk, someone rides by"]


def test_the_players_get_the_throws_that_the_gm_got(game):
    game.write("Road", "- ||`dice: d1000`|| `dice: d1000` rats")
    entry = game.campaign.send("draw Road public")
    assert seen(game) == [f"Drawn: {entry.drawn.throws[2].totals[0]} rats"]


@pytest.mark.parametrize("seed", range(12))
def test_no_marked_word_reaches_the_players_through_any_chain_of_tables(game, seed):
    chance, secret_cards = random.Random(seed), set()
    marks = ["(GM: {})", "\\|\\|{}\\|\\|", "^[{}]", "%%{}%%"]
    for n in range(4):
        call = f"`dice: [[Plugh{n + 1}#^t]]`" if n < 3 else ""
        hidden = n and chance.random() < 0.3
        word = "Xyzzy" if hidden else f"Open{n}"
        rows = [
            f"{face} / {word} {call} {chance.choice(marks).format('Xyzzy')} / Xyzzy {call}"
            for face in (1, 2)
        ]
        text = table("d2 / Rumour / GM notes", *rows)
        if hidden:
            secret_cards.add(n)
            folded = "> [!note]- More\n>\n" + re.sub("(?m)^(?=.)", "> ", text)
            text = chance.choice([f"## Secrets\n{text}", folded])
        game.write(f"Plugh{n}", f"{text}\n^t")
    game.do("draw Plugh0 public", "session end")
    assert not re.search("Xyzzy|Plugh", game.players_log + game.recap)
    reached = range(min(secret_cards, default=4))
    assert re.findall(r"Open\d", game.players_log) == [f"Open{n}" for n in reached]
