"""The three outcomes, and the totals that give them."""

from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.features.rolls.rules.scoring import Band, score_by
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules

OUTCOMES = {
    "full_success": Outcome("FULL SUCCESS", "good", True, "the best they can do"),
    "mixed_success": Outcome("MIXED SUCCESS", "mixed", True, "it works, with a drawback"),
    "failure": Outcome("FAILURE", "bad", False, "it fails, and they learn from it"),
}


def bands(rules: AprpgRules) -> tuple[Band, ...]:
    full, mixed = rules.dice.full_success, rules.dice.mixed_success
    return Band("full_success", full), Band("mixed_success", mixed), Band("failure")


def outcome_of(rules: AprpgRules, total: int) -> str:
    return score_by(bands(rules), total).outcome


def one_tier_up(outcome: str) -> str:
    return "mixed_success" if outcome == "failure" else "full_success"
