"""Which of APRPG's own commands an assistant may send."""

from apocrypha_tui.features.requests.rules.assistant_rights import (
    ASKS,
    FREE,
    NUMBERS_STAND,
    ROLL_STANDS,
    ROLLS,
    SPENDS,
    Right,
    classed,
)

RIGHTS = {
    **classed(
        FREE,
        "call harm strike condition severity recover heal stabilize stress calm",
        "pc_add foe_add foe_harm foe_heal combat_start combat_acted combat_end",
    ),
    **classed(ASKS, "advance aspect_add aspect_improve aspect_edit aspect_remove scar"),
    **classed(ROLLS, "roll attack"),
    **classed(SPENDS, "luck pick invoke endure"),
    **classed(ROLL_STANDS, "overrule spare"),
    "adjust": Right("trust", 'give a modifier before the dice fall, as in "roll WHO SKILL +1"'),
    "correct": Right("trust", 'use "harm", "heal", "stress", "calm" or "advance"'),
    **classed(NUMBERS_STAND, "foe_edit strange"),
}
TIMELY_KINDS = ("pick", "invoke", "luck", "endure", "stabilize", "advance")
