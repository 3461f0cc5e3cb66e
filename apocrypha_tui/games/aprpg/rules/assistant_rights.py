"""Which of APRPG's own commands an assistant may send."""

from apocrypha_tui.engine.assistant_rights import (
    FINAL,
    FREE,
    NUMBERS_STAND,
    ROLL_STANDS,
    SPENDS,
    Right,
    classed,
)

RIGHTS = {
    **classed(
        FREE,
        "call harm strike condition severity recover scar heal stabilize stress calm",
        "pc_add aspect_add aspect_improve aspect_edit aspect_remove advance",
        "foe_add foe_harm foe_heal combat_start combat_acted combat_end",
    ),
    **classed(FINAL, "roll attack pick invoke endure"),
    "luck": SPENDS,
    **classed(ROLL_STANDS, "overrule spare"),
    "adjust": Right("trust", 'give a modifier before the dice fall, as in "roll WHO SKILL +1"'),
    "correct": Right("trust", 'use "harm", "heal", "stress", "calm" or "advance"'),
    **classed(NUMBERS_STAND, "foe_edit strange"),
}
TIMELY_KINDS = ("pick", "invoke", "luck", "endure", "stabilize", "advance")
