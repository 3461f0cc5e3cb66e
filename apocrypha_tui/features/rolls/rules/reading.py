"""Reading the parts of a roll from a typed command."""

from apocrypha_tui.core.grammar.args import Args


def read_faces(args: Args, *sides: int) -> tuple[int, ...] | None:
    """`dice A B`, the faces of real dice, if it comes next."""
    if not args.flag("dice"):
        return None
    return tuple(args.number("a die's face", 1, most) for most in sides)
