"""Notebooks of any size that look like a GM's vault. The same seed gives the same files."""

import random
from pathlib import Path

FOLDERS = {
    "03-WORLD/npcs": 30,
    "03-WORLD/locations": 15,
    "03-WORLD/factions": 5,
    "04-ITEMS": 8,
    "05-PLOT/clues": 7,
    "05-PLOT/threads": 3,
    "06-PREP/scenes": 2,
    "09-RULEBOOK": 30,
}
STARTS = [*"bcdfghjklmnprstvwyz", "br", "dr", "sk", "th"]
MIDDLES = [*"aeiouóé", "ai", "ea", "ou"]
ENDS = [*"lnrsmx", "th", "sh", "rn", "ld", *[""] * 6]
PROSE = (
    "the a of and to in is was she he they will not knows owes keeps hides wants fears bell tide "
    "salt lantern debt oath ferry gate night market harbour ledger key silver winter road door"
)
COMMON = PROSE.split()


def write_notebook(folder: Path, count: int, seed: int = 1) -> list[str]:
    """Write `count` cards of about 1 kB under `folder`, and return their names."""
    dice = random.Random(seed)

    def word():
        parts = (STARTS, MIDDLES, STARTS, MIDDLES, ENDS)
        return "".join(dice.choice(part) for part in parts)

    unique = {}
    while len(unique) < count:
        unique[f"{word().title()} {word().title()}"] = None
    names = list(unique)
    rare = [word() for _ in range(200 + 2 * count)]

    def sentence():
        words = [dice.choice(COMMON if dice.random() < 0.8 else rare) for _ in range(14)]
        if dice.random() < 0.3:
            other = dice.choice(names)
            forms = (f"[[{other}]]", f"[[{other}|{other.split()[0]}]]", f"[[{other}#Known]]")
            words[dice.randrange(1, len(words))] = dice.choice(forms)
        return f"{words[0].title()} {' '.join(words[1:])}."

    def paragraph(sentences):
        return " ".join(sentence() for _ in range(sentences))

    for name in FOLDERS:
        (folder / name).mkdir(parents=True, exist_ok=True)
    for name in names:
        (place,) = dice.choices(list(FOLDERS), list(FOLDERS.values()))
        aliases = f"aliases:\n  - The {word().title()}\n" if dice.random() < 0.4 else ""
        text = (
            f"---\ntitle: {name}\ntags: [campaign, {dice.choice(rare[:30])}]\n{aliases}---\n"
            f"# {name}\n\n## Known\n{paragraph(2)}\n\n## Secrets\n{paragraph(dice.randint(2, 10))}"
            f"\n\n- [ ] {sentence()}\n- [x] {sentence()}\n"
        )
        (folder / place / f"{name}.md").write_text(text, "utf-8")
    return names
