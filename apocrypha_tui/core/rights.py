"""What a rule can declare about an assistant that sends its command as the GM.

`features/requests/rules/assistant_rights.py` holds an assistant to it.
"""

from typing import Literal, NamedTuple


class Right(NamedTuple):
    level: Literal["free", "final", "corrects", "trust", "never"]
    instead: str = ""
    """For a rule that is refused, what to do in its place."""
    if_seated: Literal["same", "refused", "asks"] = "same"
    """What becomes of it when the character that it concerns has a player with a seat."""


def needs_trust(instead: str) -> Right:
    """Only an assistant that was started with --trust may send it."""
    return Right("trust", instead)


FREE = Right("free")
FINAL = Right("final")
"""It throws dice, or settles what they did, so it can be sent but never taken back."""
ROLLS = Right("final", 'send "call" with their name, and use "wait" until they roll', "refused")
SPENDS = Right("final", "tell them that they can do it, and wait for their choice", "refused")
"""It amends a character's roll or wound, or costs their own points."""
ASKS = Right("free", if_seated="asks")
"""It changes who a character is, or whether they are in play."""
CORRECTS = Right("corrects")
"""It changes an earlier entry, which must be the assistant's own and come after all dice."""
ROLL_STANDS = needs_trust("the roll stands. Tell what comes of it")
NUMBERS_STAND = needs_trust("numbers change only by the rules. Send what happens in the story")
UNDECLARED = needs_trust("ask the person who runs this table to send it")
