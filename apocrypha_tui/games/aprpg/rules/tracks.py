"""What Harm, Stress, Luck and Experience are, and the states that a character can be in."""

from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import State, Tally, Track
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import Adventurer

UNSTABLE = State("Unstable", urgency=2)
"""A wound causes it, and it outlasts the Harm."""
_DYING = "Dying"


def define_tracks(rules: AprpgRules) -> list[Track]:
    harm, stress, luck, experience = rules.harm, rules.stress, rules.luck, rules.experience
    dying = State(
        _DYING,
        at_least=harm.boxes,
        urgency=4,
        ends_at_death=True,
        flag="dying",
        remark="only the GM confirms a death",
        recap_begins="lay dying",
    )
    shaken = State(
        "Shaken",
        at_least=stress.shaken_above + 1,
        urgency=1,
        flag="shaken",
        recap_begins="was Shaken",
        recap_ends="stopped being Shaken",
    )
    doomed = State("Doomed", at_most=0, flag="doomed", recap_begins=f"is out of {luck.name}")
    return [
        Track(
            "harm",
            harm.name,
            harm.boxes,
            states=(dying,),
            field="harm",
            harmful=True,
            lingers=True,
            gained=Tally("harm", "taken"),
            tone="bad",
            note="taken",
            safe=harm.unstable_above,
            heading=rules.worded("Hm"),
        ),
        Track(
            "stress",
            stress.name,
            stress.boxes,
            states=(shaken,),
            field="stress",
            harmful=True,
            gained=Tally("stress", "marked"),
            tone="threat",
            note="marked",
            safe=stress.shaken_above,
        ),
        Track(
            "luck",
            luck.name,
            luck.points,
            start=luck.points,
            states=(doomed,),
            field="luck",
            if_short=f"{luck.name} is never regained",
            spent=Tally("luck", "spent"),
            marks="gems",
            note="left",
            heading=rules.worded("Lk"),
        ),
        Track(
            "xp",
            experience.name,
            experience.level_at,
            field="xp",
            overflows=rules.rulings.experience_carries_over,
            outlasts_rules=True,
            gained=Tally("experience", "gained"),
            tone="miss",
            note="earned",
            label=rules.terms().get("Experience", "XP"),
            heading=rules.worded("XP"),
        ),
    ]


def is_dying(who: Adventurer, tracks: Tracks) -> bool:
    return any(state.name == _DYING for state in tracks["harm"].states_of(who))


def unstable(character: Adventurer, rules: AprpgRules) -> list[State]:
    return [UNSTABLE] if character.unstable else []
