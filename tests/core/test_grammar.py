import pytest

from apocrypha_tui.core.grammar.words import Word, is_blank, quoted, split_line
from apocrypha_tui.core.refusal import Refusal
from tests.games.play import CRAB, GHOUL, TOLLKEEPER


@pytest.mark.parametrize("marks", ['""', "“”", "„“", '“"'])
def test_double_quotes_straight_or_curly_group_words(marks):
    assert split_line(f"roll {marks[0]}Mira Voss{marks[1]}").words[1:] == (quoted("Mira Voss"),)


def test_an_apostrophe_is_an_ordinary_letter():
    assert split_line("'Tis Sister's").words == (Word("'Tis"), Word("Sister's"))


def test_an_unclosed_quote_is_refused():
    with pytest.raises(Refusal, match="never closed"):
        split_line('roll "Mira')


@pytest.mark.parametrize("mark", ["--", "—", "–"])
def test_all_that_follows_the_first_dashes_is_free_text(mark):
    command = split_line(f'note {mark} 6" of rain -- #1  [b]')
    assert (command.words, command.text) == ((Word("note"),), '6" of rain -- #1  [b]')


def test_dashes_inside_quotes_or_a_word_do_not_begin_the_text():
    assert split_line('clock add "A -- B" x--y').text == ""


@pytest.mark.parametrize("line", ["", " \t", "# roll", "  # roll", "\ufeff# title\r"])
def test_blank_lines_and_comments_are_skipped(line):
    assert is_blank(line) and not is_blank(f"note -- {line}")


def test_case_and_spacing_do_not_matter(apocrypha):
    plain = apocrypha.do("roll Mira Smuggler vs hard dice 3 4")
    assert apocrypha.do("undo", " ROLL\tmIRA  SMUGGLER VS Hard DICE 3 4\r\n") == plain


@pytest.mark.parametrize("line", ["rest", "fear 3", "clock add Tide 4", "dice d6", "undo"])
def test_any_command_takes_free_text(apocrypha, line):
    assert apocrypha.do(f"{line} -- Because.").endswith(" — Because.")


def test_a_quoted_word_is_a_name_even_if_the_grammar_uses_it(apocrypha):
    apocrypha.do('pc add Tam "Dice +2" "At +1" "Vs +1"', 'roll Tam "dice" dice 3 4')
    assert apocrypha.state["last_roll"]["total"] == 9


def test_nothing_typed_can_drive_a_terminal(apocrypha):
    line = apocrypha.do('clock add "\x1b[2JZoë \u202e[b]" 4 -- \x07影の子\ud800')
    assert line == "Clock [2JZoë [b] starts at 0/4 — 影の子"


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("rol Mira", 'the nearest is "roll"'),
        ("scene", "comes start or end"),
        ("-- hello", "Begin with a command"),
        ("roll", "Missing: the character. Type: roll WHO"),
        ("fear lots", 'whole number for the Fear, not "lots"'),
        ("montage now", '"now" does not fit here'),
        ("note hello", "after ' -- '"),
        ("stress Mira Smuggler heavy", "Expected light or deep"),
    ],
)
def test_a_slip_gets_its_cause_and_the_remedy(apocrypha, line, remedy):
    reason = apocrypha.refused(line)
    assert remedy in reason and "campaign plays" not in reason


@pytest.mark.parametrize(
    "line",
    [
        "harm Mira 1",
        "attack Mira strong at Crab",
        "luck Mira roll",
        "foe harm Crab 1",
        "roll Mira sharp",
        "stress Mira 2",
        "session end yes 1",
        "overrule full_success -- Why",
        GHOUL,
        "pc add Dell strong 2 swift 1 smooth -2 sharp 0 trait Brave trait Loyal flaw Rash",
    ],
)
def test_an_aprpg_command_is_refused_by_saying_that_the_campaign_plays_apocrypha(apocrypha, line):
    apocrypha.do(CRAB)
    assert "campaign plays Apocrypha" in apocrypha.refused(line)


@pytest.mark.parametrize(
    "line",
    [
        "reroll hope",
        "montage",
        "fear 3",
        "keyword add Dell Diver",
        "levelup Dell new Diver -- Why",
        "roll Dell sharp vs 14",
        "roll Dell Smuggler at Ghoul",
        "stress Dell Smuggler light",
        "overrule success_hope -- Why",
        CRAB,
        'pc add Tam "Thief +2" "Liar +1" "Orphan +1"',
    ],
)
def test_an_apocrypha_command_is_refused_by_saying_that_the_campaign_plays_aprpg(aprpg, line):
    assert "campaign plays APRPG" in aprpg.refused(line)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("scene", {"start", "end"}),
        ("roll", {"Mira Voss", "Brother Ode"}),
        (
            "roll Ode",
            {
                "Bell Priest",
                "Survived the Flood",
                "Seeks Pardon",
                "vs",
                "at",
                "dice",
                "for",
                "tokenless",
            },
        ),
        ("roll Ode vs", {"routine", "moderate", "hard", "desperate"}),
        ("ability Toll", {"Call In", "Drown", "Mend"}),
    ],
)
def test_completion_offers_what_the_rule_would_read_next(apocrypha, typed, offered):
    apocrypha.do(TOLLKEEPER)
    assert {word.text for word in apocrypha.bus.expected_after(split_line(typed))} == offered
