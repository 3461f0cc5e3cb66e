"""What a sheet shows: keywords with their stress and scope, and the progression log."""

from collections import Counter
from functools import lru_cache

from apocrypha_tui.features.party.rules.sheet import Burden, Detail, Item, Section, Sheet
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.state import ApocryphaTable, Hero, Keyword


def describe_sheet(who: Hero, table: ApocryphaTable, rules: ApocryphaRules) -> Sheet:
    keywords = [keyword_item(keyword, rules) for keyword in who.keywords]
    places = f"{len(keywords)} of {who.places(rules)} places"
    log = [
        Item(f"Level {row.level}", about=row.milestone, remarks=(row.gained, row.deepened))
        for row in who.progression
    ]
    return Sheet(
        [
            Section("Keywords", keywords, "keywords", places),
            Section("Progression", log, if_any=True),
        ],
        figures=[f"level {who.level}"],
        json={"level": who.level, "crisis": who.in_crisis(rules)},
    )


def keyword_item(keyword: Keyword, rules: ApocryphaRules) -> Item:
    return _keyword_item(keyword, keyword.load(rules))


@lru_cache(maxsize=256)
def _keyword_item(keyword: Keyword, load: int) -> Item:
    """Every redraw asks for all of the party's keywords, and few of them will have changed."""
    levels = Counter(keyword.stress_words).items()
    stress = " and ".join(f"{count} {depth}" if count > 1 else depth for depth, count in levels)
    deep = f"deep stress on {keyword.name}"
    return Item(
        keyword.name,
        keyword.modifier,
        ailment=stress and f"{stress} stress",
        in_short=", ".join(keyword.stress_words),
        penalty=load,
        tone=keyword.tone,
        details=(
            Detail("Applies", keyword.applies),
            Detail("Not", keyword.excludes),
            *(Detail("Deep stress", source or "no source given", "bad") for source in keyword.deep),
            Detail("Origin", keyword.origin, italic=True),
        ),
        burden=Burden(deep, deep, keyword.deep) if keyword.deep else None,
        json={
            "modifier": keyword.modifier,
            "light": keyword.light,
            "deep": len(keyword.deep),
            "effective": keyword.modifier - load,
        },
    )
