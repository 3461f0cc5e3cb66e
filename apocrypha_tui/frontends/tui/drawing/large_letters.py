"""Letters and figures that can be read from across a room."""

from functools import lru_cache

# fmt: off
_DRAWN = (
    ("0123456789+-= ",
     "### .#. ### ### #.# ### ### ### ### ### ... ... ... .",
     "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. ... ### .",
     "#.# .#. ### .## ### ### ### ..# ### ### ### ### ... .",
     "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. ... ### .",
     "### ### ### ### ..# ### ### ..# ### ### ... ... ... ."),
    ("ABCDEFGHIJKLM",
     ".#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...#",
     "#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##",
     "### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#",
     "#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#",
     "#.# ##. .## ##. ### #.. .### #.# ### .#. #.# ### #...#"),
    ("NOPQRSTUVWXYZ",
     "#..# .##. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###",
     "##.# #..# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#",
     "#.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.",
     "#..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..",
     "#..# .##. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###"),
)
# fmt: on
_GLYPHS = {
    sign: [line.split()[place] for line in lines]
    for signs, *lines in _DRAWN
    for place, sign in enumerate(signs)
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def can_enlarge(words: str) -> bool:
    return all(sign in _GLYPHS for sign in words.upper())


@lru_cache(maxsize=256)
def enlarged(words: str, scale: int) -> tuple[str, ...]:
    """A dot is `scale` cells wide and half as many high, so an even scale needs no half blocks.

    At scale 0 the words stay as they are.
    """
    if not scale or not words:
        return (words,)
    glyphs = [_GLYPHS.get(sign, _GLYPHS[" "]) for sign in words.upper()]
    lines = [".".join(parts) for parts in zip(*glyphs, strict=True)]
    dots = ["".join(dot * scale for dot in line) for line in lines for _ in range(scale)]
    if len(dots) % 2:
        dots.insert(0, "." * len(dots[0]))
    return tuple(
        "".join(_HALVES[upper + lower] for upper, lower in zip(*dots[y : y + 2], strict=True))
        for y in range(0, len(dots), 2)
    )
