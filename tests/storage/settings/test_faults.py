"""What the reader of house rules, settings and game files makes of a file."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.typed_toml.faults import FaultyFile
from apocrypha_tui.storage.typed_toml.positions import positions
from tests.storage.settings.samples import CARRIED, NIGHT_SHIFT, STARSHIP, saved

HEAD = 'extends = "aprpg"\n'


@pytest.fixture
def load(library):
    return lambda text: library.shelf.load(saved(library, "mine.toml", text))


@pytest.fixture
def faults(load):
    def faults(text):
        with pytest.raises(FaultyFile) as faulty:
            load(text)
        return [str(fault) for fault in faulty.value.faults]

    return faults


def test_every_fault_is_given_at_once_with_its_line_and_none_that_follows_from_another(faults):
    text = STARSHIP + CARRIED
    for right, wrong in (
        ("max = 6 ", "max = true "),
        ("at_most = 1", "at_mots = 1"),
        ('for = "party"', 'for = "crew"'),
        ("max = 10, start = 10", "max = 10, start = 11"),
        ('"Sharp"', '"Shrap"'),
        ("{ oxygen = -1 }", "{ oxygn = -1 }"),
        ("takes = 2", "takes = 'many'"),
        ('name = "The Pilot"', "name = The Pilot"),
    ):
        text = text.replace(right, wrong)
    found = faults(text)
    assert [int(each.split()[1][:-1]) for each in found] == [12, 14, 17, 27, 32, 36, 42, 48]
    causes = (
        "cannot be true or false",
        'Did you mean "at_most"?',
        'should be "everyone", "party", "gm" or "adversaries"',
        "start cannot be more than max",
        'Did you mean "Sharp"?',
        'Did you mean "oxygen"?',
        "text needs quotes",
        "should be a whole number",
    )
    assert [cause for cause, each in zip(causes, found, strict=True) if cause not in each] == []


def test_a_spelling_is_suggested_only_if_one_is_near(faults):
    assert faults(f"{HEAD}[oxygen]\nmax = 6") == [
        'line 2: there is no key "oxygen". For a track of your own, write [tracks.oxygen].'
    ]
    [fault] = faults(f"{HEAD}[tracks.oxygen]\ncolour = 'blue'")
    assert "Did you mean" not in fault and "max" in fault


def test_a_misspelt_table_is_read_on_as_the_one_that_was_meant(faults):
    assert faults(f"{HEAD}[track.air]\nmax = 0\n[moves.gasp]\nadd.air = 1") == [
        'line 2: there is no key "track". Did you mean "tracks"?',
        "line 3: tracks.air.max: this should be at least 1.",
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[tracks.air]\n[tracks.air]", 3, "given twice"),
        ("[tracks.air]\nmax = 3\n[tracks.Air]\nstart = 1", 4, "given twice"),
        ("[tracks.air]\nmax = 3\nMax = 4", 4, "given twice"),
        ("[tracks.air]\n[tracks.o2]\nname = 'AIR'", 4, "tracks.air is called AIR too"),
        ("[tracks.harm]", 2, "APRPG has a track called Harm already"),
        ("[tracks.lore]\nname = 'experience'", 2, "called Experience already"),
        ("[luck]\nname = 'Fate'\n[tracks.fate]", 4, "called Fate already"),
        ("[tracks.air]\nstart = 1.000", 3, "without a dot"),
        ("[tracks.air]\nstart = '2.000'", 3, "without a dot"),
        ("[tracks.air]\nstart = 1,000", 3, "digits alone"),
        ("[tracks.air]\nstart = 1_000_000_000", 3, "at most 999,999,999"),
        ("[tracks.air]\nhidden = True", 3, "lower case"),
        ("[tracks.air]\nname = “Air”", 3, "straight"),
        ("```", 2, "code fence"),
        ("[tracks.jump fuel]", 2, "needs quotes"),
        ("[tracks.'.']", 2, "letters or digits"),
        ("[tracks.air]\nmax = 3\nstates.Full.at_least = 4", 4, "stops at 3"),
        ("[tracks.air]\nextends = 'aprpg'", 3, "above the first [heading]"),
        ("[groups.ship]\nitems = 'Rope, lamp'", 3, "should be a list"),
        ("[moves.a]\nadd = { xp = 1, Experience = 2 }", 3, "this is xp again"),
        ("[moves.a]\nstat = 3", 3, "should be text"),
        ("[[foe]]\nname = 'Rat'", 2, "[[adversaries]]"),
        ("[adversaries]\nname = 'Rat'", 2, "two brackets"),
        ("[[cards]]\nname = 'A'\n[[cards]]\nname = 'a'", 5, "another is called a"),
        ("<<<<<<< HEAD\na = 1\n=======\n>>>>>>> b\n", 2, "conflict markers"),
        ("".join(f"[tracks.t{n}]\n" for n in range(101)), 102, "at most 100 tracks"),
        ("".join(f"[groups.g{n}]\n" for n in range(21)), 2, "at most 20"),
        ("".join(f"[moves.m{n}]\n" for n in range(1001)), 2, "at most 1,000"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_gets_its_line_and_its_cause(faults, text, line, cause):
    [fault] = faults(HEAD + text)
    assert fault.startswith(f"line {line}: ") and cause in fault


def test_a_file_past_five_megabytes_is_refused_unread(load):
    with pytest.raises(Refusal, match="limit of 5 MB"):
        load(HEAD + "#" * 5_000_000)


@pytest.mark.parametrize(("table", "limit"), [("tracks", "100"), ("playbooks", "1,000")])
def test_a_table_far_past_its_limit_is_refused_before_its_contents_are_read(faults, table, limit):
    [fault] = faults(HEAD + "".join(f"[{table}.x{n}]\nmax = 'x'\n" for n in range(1001)))
    assert fault == f"line 2: {table}: there can be at most {limit} of these."


def test_a_file_at_the_limits_is_read(load):
    sizes = {"tracks": 100, "groups": 20, "moves": 1000}
    text = "".join(f"[{table}.x{n}]\n" for table, size in sizes.items() for n in range(size))
    rules = load(HEAD + text).rules
    assert {table: len(vars(rules)[table]) for table in sizes} == sizes


def test_a_file_that_is_neither_a_setting_nor_a_game_is_told_both_ways(faults):
    [fault] = faults("name = 'Mine'\n[tracks.air]")
    assert "extends" in fault and "[roll]" in fault


@pytest.mark.parametrize(
    "changes",
    [
        {"\n": "\r\n", "# A s": "\ufeff# A s"},
        {"[tracks.credits]": "[ Tracks . credits ]", "start =": "START\xa0=", "party": " Party"},
        {"aprpg": "APRPG", "at_most": "At-Most", "[moves.jury_rig]": '[MOVES."jury rig"]'},
        {"oxygen = -": "OXYGEN = -", "on.full_success": 'on."Full Success"'},
        {'["jury_rig"]': '["Jury-Rig"]', "start = 500": 'start = "500"', "max = 4": "max = 4.0"},
    ],
)
def test_a_file_as_people_type_it_means_what_a_clean_one_does(load, changes):
    text = STARSHIP
    for clean, typed in changes.items():
        assert clean in text
        text = text.replace(clean, typed)
    assert load(text).file.house == load(STARSHIP).file.house


def test_a_track_an_outcome_and_a_move_may_be_called_by_name(load):
    rules = load(
        NIGHT_SHIFT.replace("xp = ", '"Life Lessons" = ').replace(
            "[tracks.xp]", '[tracks.xp]\nname = "Life lessons"'
        )
        + '[moves.a]\nname = "Déjà vu"\non."Full Hit".add.Beds = 1\n'
        + '[playbooks.b]\nmoves = ["deja vu"]'
    ).rules
    assert (rules.advance.at, rules.roll.outcomes[2].add) == ({"xp": 5}, {"xp": 1})
    assert (rules.moves["a"].on["hit"].add, rules.playbooks["b"].moves) == ({"beds": 1}, ("a",))


def test_a_key_that_is_the_users_own_text_keeps_its_case_dots_and_accents(load):
    text = """
        [tracks.HP]
        states."Out Cold".at_most = 0
        [tracks."Dr. Zoë's Favour"]
        [moves.beg]
        add = { "DR. ZOE'S FAVOUR" = 1, hp = -1 }
    """
    rules = load(HEAD + text).rules
    assert [track.name for track in rules.tracks.values()] == ["HP", "Dr. Zoë's Favour"]
    assert [*rules.tracks["hp"].states] == ["Out Cold"]
    assert rules.moves["beg"].add.keys() == rules.tracks.keys()


def test_a_no_break_space_inside_a_text_is_kept(load):
    assert load(f"{HEAD}[moves.a]\ntext = 'Non\xa0!'").rules.moves["a"].text == "Non\xa0!"


def test_no_fault_can_drive_the_terminal(faults):
    assert "\x1b" not in "".join(faults(f'{HEAD}"\\u001b[2J" = 1\n[moves.a]\nstat = "\\u001b[2J"'))


def test_every_key_and_item_is_found_on_its_line():
    text = '''a = """
        b = 1 \\""" ""
        """"
        [[c]] # [d]
        'e.f' . g = [ 1.5, 'x, y', # ]
          { h = 1979-05-27 07:32:00 },
        ]
        [[c]]
        [c.i]
        j = \'\'\'
        [k]\'\'\'
        l = 1
    '''
    assert tomllib.loads(text)
    lines = dict(reversed([*positions(text)]))
    assert lines == {
        ("a",): 1,
        **dict.fromkeys([("c",), ("c", 0)], 4),
        **dict.fromkeys([("c", 0, "e.f"), ("c", 0, "e.f", "g")], 5),
        **dict.fromkeys([("c", 0, "e.f", "g", 0), ("c", 0, "e.f", "g", 1)], 5),
        **dict.fromkeys([("c", 0, "e.f", "g", 2), ("c", 0, "e.f", "g", 2, "h")], 6),
        ("c", 1): 8,
        ("c", 1, "i"): 9,
        ("c", 1, "i", "j"): 10,
        ("c", 1, "i", "l"): 12,
    }


_VALUES = ("true", "-1", "''", "[]", "[[1]]", "{}", "[{}]", "{a = 1}", "nan", "1979-05-27", "'x'")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.data())
def mangled(check, data):
    lines = data.draw(st.sampled_from([STARSHIP + CARRIED, NIGHT_SHIFT])).split("\n")
    for _ in range(data.draw(st.integers(1, 3))):
        n = data.draw(st.integers(0, len(lines) - 1))
        key, value = lines[n].partition("=")[0].strip("[] "), data.draw(st.sampled_from(_VALUES))
        lines[n] = data.draw(st.sampled_from(["", f"{key} = {value}", lines[n][:-2], f"[[{key}]]"]))
    check("\n".join(lines))


def test_no_mangled_file_is_a_traceback(load):
    refused = []

    def check(text):
        try:
            load(text)
        except FaultyFile as faulty:
            refused.append(faulty.faults)

    mangled(check)
    assert len(refused) > 50 and all(refused)
