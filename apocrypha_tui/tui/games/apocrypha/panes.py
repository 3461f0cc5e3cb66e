"""What Apocrypha shows in the table's panes."""

from functools import lru_cache

from apocrypha_tui.engine.table import Roll
from apocrypha_tui.games.apocrypha.odds import OUTCOMES, forecast, odds, reroll_odds
from apocrypha_tui.games.apocrypha.rules import ApocryphaRules
from apocrypha_tui.games.apocrypha.state import Adversary, ApocryphaTable, Hero, Keyword
from apocrypha_tui.tui.cells import Row, joined, pips, rule, spread, text, wrap
from apocrypha_tui.tui.table.presenter import Filled, Presenter, percent
from apocrypha_tui.tui.table.sight import Sight

View = Sight[ApocryphaTable, ApocryphaRules]


def selected(sight: View) -> Keyword | None:
    """The selected keyword. The last row is a roll with none."""
    keywords: list[Keyword | None] = [*sight.who.keywords, None]
    return keywords[sight.row(len(keywords))]


def difficulty(sight: View) -> int:
    usual, call = sight.rules.difficulty.usual, sight.table.call
    if not sight.gm:
        return (call and call.difficulty) or usual
    return sight.cursor.amount or (sight.target.difficulty if sight.target else usual)


def spare_hope(sight: View, roll: Roll) -> int:
    """The Hope that could pay for a reroll, which leaves out what this roll has just given."""
    held = next(c.hope for c in sight.table.characters if c.id == roll.who)
    tally = next((e.tally for e, undone in sight.log() if e.roll and not undone), None) or {}
    gave = 0 if "forgo" in roll.marks else sight.rules.outcomes[roll.outcome].hope
    return held - gave + tally.get("hope_lost", 0)


def aimed_at(sight: View) -> str:
    """The target's keyword that the next roll is aimed at, if it still has it."""
    keywords = sight.target.keywords if sight.target else ()
    return next((k.name for k in keywords if k.name == sight.cursor.aim), "")


def reroll_chance(sight: View, roll: Roll, die: str) -> str:
    return percent(sight.game.success(reroll_odds(sight.rules.dice.sides, roll, die)))


@lru_cache(maxsize=512)
def _chance(sides: int, modifier: int, against: int) -> str:
    chances = odds(sides, modifier, against)
    return percent(sum(chances[name] for name, outcome in OUTCOMES.items() if outcome.success))


def _tone(keyword: Keyword) -> str:
    return "bad" if keyword.deep else "mixed" if keyword.light else ""


def _scope(keyword: Keyword) -> list[Row]:
    parts = [
        ("Applies", keyword.applies, ""),
        ("Not", keyword.excludes, ""),
        *(("Deep stress", source or "no source given", "bad") for source in keyword.deep),
        ("Origin", keyword.origin, "told"),
    ]
    return [((f"{label}: ", "dim"), *text(words, role)) for label, words, role in parts if words]


class ApocryphaPresenter(Presenter[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    roster_caption = "Hope"
    roster_width = 31
    foes_title = "Adversaries"
    digest_legend = "! stressed"
    ledger_roles = ("fear", "miss", "bad")

    def roster(self, sight: View, who: Hero) -> tuple[list[str], Row]:
        meter = pips(who.hope, sight.rules.hope.max, "hope", most=8)
        return ["CRISIS"] * who.in_crisis(sight.rules), (*meter, (f"{who.hope:2}", "hope"))

    def meters(self, sight: View, width: int) -> Filled:
        fear, prices = sight.table.fear, sight.rules.fear
        scale = max((width - 7) // prices.max, 1)
        meter = pips(fear * scale, prices.max * scale, "fear", "█░", width - 7)
        rows: list[Row] = [((" ", ""), *meter, (f" {fear}/{prices.max}", "fear bold"))]
        if fear <= prices.nudge_above or not sight.gm:
            return Filled("Fear", rows)
        buys = {"interrupt": prices.interrupt, "deep": prices.deep, "light": prices.light}
        offers = (text(f"{what} {price}", "dim") for what, price in buys.items() if price <= fear)
        return Filled(
            "Fear", [*rows, ((" ", ""), *joined(offers))], sight.keys.hint("fear", "spend it!")
        )

    def row_count(self, sight: View) -> int:
        return len(sight.who.keywords) + 1

    def grid(self, sight: View, width: int) -> Filled:
        rules, against, rows = sight.rules, difficulty(sight), []
        for k in sight.who.keywords:
            now, words = k.effective(rules), "+".join(k.stress_words)
            if k.stress_words[1:]:
                alike = f"{k.stress_words[0]}×{len(k.stress_words)}"
                words = "deep+lt" if k.light and k.deep else alike
            stress = (f" {words:<7}{now:+3d}", _tone(k))
            chance = (f"{_chance(rules.dice.sides, now, against):>5} ", "dim")
            rows.append(spread(text(k.name), ((f"{k.modifier:+3d}", "dim"), stress, chance), width))
        bare = f" +0{_chance(rules.dice.sides, 0, against):>5} "
        rows.append(spread(text("(no keyword)", "dim"), text(bare, "dim"), width))
        return Filled("Keywords", rows, text("mod stress now odds", "dim"))

    def details(self, sight: View) -> list[Row]:
        keyword = selected(sight)
        if keyword is None:
            return [text("In doubt, a keyword does not apply.", "dim")]
        return _scope(keyword) or [sight.keys.hint("party", "adds its scope and exclusions")]

    def digest(self, sight: View, who: Hero) -> Row:
        # A long sheet may be cut short, and then its stress must not be what is lost.
        long = len(who.keywords) > 6
        return joined(
            text(f"{k.name} {k.effective(sight.rules):+d}{'!' * bool(_tone(k))}", _tone(k) or "dim")
            for k in sorted(who.keywords, key=lambda k: long and not _tone(k))
        )

    def next_roll(self, sight: View) -> Filled:
        rules, keyword, against, foe = sight.rules, selected(sight), difficulty(sight), sight.target
        modifier = keyword.effective(rules) if keyword else 0
        preset = next(
            (f"{n.title()} " for n, v in rules.difficulty.presets.items() if v == against), ""
        )
        versus: Row = (
            ("◂ ", "key @do:less"),
            (f"{preset or 'vs '}{against}", "bold"),
            (" ▸", "key @do:more"),
        )
        stakes = sight.cursor.stakes
        at, aim = foe.name if foe else "", aimed_at(sight)
        if not sight.gm:
            call = sight.table.call
            versus = (
                text(f"{preset or 'vs '}{against}", "bold")
                if call
                else text(f"not declared: odds vs {against}", "mixed")
            )
            stakes = call.stakes if call else ""
            at = next((f.name for f in sight.seen_foes or () if call and f.id == call.target), "")

        using = (*text(keyword.name if keyword else "no keyword"), (f" {modifier:+d}", "bold"))
        who = text(f" {sight.who.name}", "bold")
        target = text(f"at {at}" + (aim and f": {aim}"), "bad") if at else sight.untargeted
        setup = joined([who, using, versus, target])
        p = {
            name: percent(chance)
            for name, chance in odds(rules.dice.sides, modifier, against).items()
        }
        chances = (
            (f" {_chance(rules.dice.sides, modifier, against)} success", "good bold"),
            (
                f"  Hope {p['success_hope']} Fear {p['success_fear']} crit {p['critical_success']}",
                "dim",
            ),
            ("   failure", "bad"),
            (
                f"  Hope {p['failure_hope']} Fear {p['failure_fear']} crit {p['critical_failure']}",
                "dim",
            ),
        )
        rows = [
            setup,
            chances,
            *([((" Stakes: ", "dim"), *text(stakes, "told"))] if stakes else []),
        ]
        return Filled("Next roll", rows, self._forecast(sight, modifier, against) if foe else ())

    @staticmethod
    def _forecast(sight: View, modifier: int, against: int) -> Row:
        left = max(sight.target.threshold - sight.target.stress, 1)
        expected = forecast(sight.rules, modifier, against, left)
        if expected is None:
            return text("no roll can defeat it like this", "bad")
        rolls, fear = float(expected.rolls), float(expected.fear)
        return text(f"to defeat: {rolls:.1f} rolls, earning {fear:.1f} Fear", "dim")

    def dice(self, roll: Roll) -> str:
        hope, fear = roll.dice
        return f"Hope {hope} Fear {fear} {roll.modifier:+d} = {roll.total} vs {roll.difficulty}"

    def amendments(self, sight: View, roll: Roll) -> Row:
        rules = sight.rules
        forgo = (
            " · or forgo" if roll.outcome == "failure_hope" and "forgo" not in roll.marks else ""
        )
        once = "reroll" in roll.marks and not rules.rulings.rerolls_repeat
        if once or spare_hope(sight, roll) < rules.hope.reroll:
            why = (
                "one is the limit"
                if once
                else f"it costs {rules.hope.reroll} Hope held before the roll"
            )
            return text(f" No reroll: {why}.", "dim") + (
                sight.keys.hint("amend", "forgo the Hope") if forgo else ()
            )
        hope, fear = (reroll_chance(sight, roll, die) for die in ("hope", "fear"))
        return (
            *sight.keys.hint("amend", f"reroll for {rules.hope.reroll} Hope:"),
            (f"Hope die {hope}", "hope"),
            (" · ", "dim"),
            (f"Fear die {fear}", "fear"),
            (f" to succeed{forgo}", "dim"),
        )

    def foe(self, sight: View, foe: Adversary) -> Row:
        meter = pips(foe.stress, foe.threshold, "bad", "■□", 6)
        return (*meter, (f" {foe.stress}/{foe.threshold}", ""), (f" vs {foe.difficulty}", "dim"))

    def sheet(self, sight: View, who: Hero, width: int) -> list[Row]:
        places = text(f"{len(who.keywords)} of {who.places(sight.rules)} places", "dim")
        rows = [rule(text("Keywords", "title"), places, width)]
        for k in who.keywords:
            stress = f"  {', '.join(k.stress_words)} stress: now {k.effective(sight.rules):+d}"
            rows += wrap(
                (*text(f"{k.name} {k.modifier:+d}", "bold"), (stress * bool(_tone(k)), _tone(k))),
                width,
            )
            rows += [line for row in _scope(k) for line in wrap((("  ", ""), *row), width, 4)]
        if who.progression:
            rows += [(), rule(text("Progression", "title"), (), width)]
        for step in who.progression:
            gains = (text(words, "dim") for words in (step.gained, step.deepened) if words)
            rows += wrap(
                joined([text(f"Level {step.level}", "bold"), text(step.milestone), *gains]),
                width,
                2,
            )
        return rows


PRESENTER = ApocryphaPresenter()
