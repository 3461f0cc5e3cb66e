from fractions import Fraction

from apocrypha_tui.features.history.views.totals import Statistics, course


def counted(game):
    total = Statistics(game.bus.game)
    for journal in game.folder.journals([]):
        total += Statistics.of(game.bus.game, journal, game.folder.rules)
    return total


def tallies(periods):
    return [(label, dict(tally)) for label, tally in periods]


def test_the_spotlight_counts_rolls_and_names_those_who_have_had_none(apocrypha):
    apocrypha.do('pc add Tam "Quick +2" "Sly +1" "Young +1"', "roll Ode", "session start")
    apocrypha.do("roll Mira dice 3 9", "reroll hope", "roll Mira", "roll Tam", "undo")
    assert counted(apocrypha).spotlight(apocrypha.table) == [
        ("Mira Voss", 2, 0),
        ("Brother Ode", 1, 2),
        ("Tam", 0, 3),
    ]


def test_a_renamed_or_departed_character_keeps_their_rolls(apocrypha):
    apocrypha.do("roll Mira Smuggler", "roll Ode", "session start", "pc rename Mira Wren")
    apocrypha.do("roll Wren Smuggler", "pc remove Ode")
    figures = counted(apocrypha)
    assert figures.spotlight(apocrypha.table) == [("Wren", 2, 0), ("Brother Ode", 1, 1)]
    assert figures.most_used(3) == [("Wren's Smuggler", 2)]


def test_the_expectation_is_the_exact_sum_of_each_rolls_own_odds(apocrypha):
    apocrypha.do("roll Mira Keeper vs 14 dice 12 9", "roll Mira vs 2 dice 1 2")
    figures = counted(apocrypha)
    assert figures.outcomes == {"success_hope": 1, "success_fear": 1}
    in_144 = [figures.expected[outcome] * 144 for outcome in apocrypha.bus.game.outcomes]
    assert in_144 == [36 + 66, 36 + 66, 30, 30, 6 + 12, 6]


def test_only_the_first_throw_is_set_against_the_odds(aprpg):
    aprpg.do("roll Dell swift dice 1 1", "luck Dell roll")
    figures = counted(aprpg)
    assert figures.outcomes == {"failure": 1}
    assert figures.expected["mixed_success"] == Fraction(16, 36)
    assert tallies(figures.sessions) == [("1", {"luck": 1})]


def test_a_roll_is_weighed_by_the_dice_of_its_day(apocrypha):
    apocrypha.do("roll Mira vs 2")
    apocrypha.house_rules("[dice]\nsides = 6")
    apocrypha.do("roll Mira vs 2")
    assert counted(apocrypha).expected["critical_success"] == Fraction(1, 12) + Fraction(1, 6)


def test_fear_is_tallied_scene_by_scene_as_it_finally_stood(apocrypha):
    apocrypha.do("fear 11", "scene start -- A?", "roll Mira dice 1 2", "roll Mira dice 1 2")
    apocrypha.do("scene start -- B?", "interrupt", "complicate", "undo")
    apocrypha.do("roll Mira dice 1 2", "reroll hope 12")
    unit, periods = course(apocrypha.bus.journal)
    fear = [(n, {k: v for k, v in t.items() if k.startswith("fear")}) for n, t in periods]
    assert unit == "scene"
    assert fear == [("1", {"fear_earned": 1, "fear_lost": 1}), ("2", {"fear_spent": 3})]


def test_a_session_without_scenes_is_charted_by_the_time(aprpg):
    aprpg.do("harm Dell 2")
    unit, periods = course(aprpg.bus.journal)
    assert (unit, tallies(periods)[-1]) == ("time", ("20:41", {"harm": 2}))


def test_never_used_lists_what_each_character_in_play_has_not_rolled(apocrypha):
    apocrypha.do("roll Mira Smuggler", "session start", "roll Mira Owes", "roll Mira Keeper")
    apocrypha.do("undo", "pc bench Ode")
    assert counted(apocrypha).never_used(apocrypha.table) == {"Mira Voss": ["Sister's Keeper"]}
