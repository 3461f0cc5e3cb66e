"""Which of Apocrypha's own commands an assistant may send."""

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
        "call complicate interrupt stress resolve rest montage",
        "pc_add foe_add foe_stress ability",
    ),
    **classed(ASKS, "levelup keyword_add keyword_retire"),
    "roll": ROLLS,
    "aim": Right("final", "their roll stands as it fell", "refused"),
    **classed(SPENDS, "reroll forgo declare soothe"),
    **classed(ROLL_STANDS, "overrule spare"),
    "adjust": Right("trust", 'give a modifier before the dice fall, as in "roll WHO ... +1"'),
    "hope": Right("trust", 'Hope comes from "roll", and is spent by "reroll" and the like'),
    "fear": Right("trust", 'Fear comes from "roll", and is spent by "complicate" and the like'),
    "pc_level": Right("trust", '"levelup" gains a level'),
    "keyword_edit": Right("trust", 'use "stress", "resolve", "rest" or "levelup"'),
    "foe_heal": Right("trust", 'an adversary heals by an "ability", which costs Fear'),
    "foe_edit": NUMBERS_STAND,
}
TIMELY_KINDS = (
    *("reroll", "forgo", "aim", "declare", "soothe"),
    *("complicate", "interrupt", "ability"),
)
