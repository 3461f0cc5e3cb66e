"""What APRPG shows in the table's panes."""

from apocrypha_tui.engine.table import Roll
from apocrypha_tui.games.aprpg.odds import OUTCOMES, odds
from apocrypha_tui.games.aprpg.rules import AprpgRules
from apocrypha_tui.games.aprpg.state import SKILLS, Adventurer, AprpgTable, Enemy, Skill, may_pick
from apocrypha_tui.tui.cells import Row, fit, joined, pips, rule, size, spread, text, wrap
from apocrypha_tui.tui.table.presenter import Filled, Presenter, percent
from apocrypha_tui.tui.table.sight import Sight

View = Sight[AprpgTable, AprpgRules]


def selected(sight: View) -> Skill:
    return sight.table.skills[sight.row(len(sight.table.skills))]


def attack_harm(sight: View) -> int:
    return sight.cursor.blows.get(sight.who.id, sight.rules.combat.harm)


def _track(label: str, marked: int, boxes: int, line: int, role: str, note: str) -> Row:
    """Boxes that fill from the left, with a mark after the last that is safe."""
    meter = pips(marked, boxes, role, "■□")
    if line < boxes <= 12:
        meter = (
            *pips(marked, line, role, "■□"),
            ("┊", "bold"),
            *pips(max(marked - line, 0), boxes - line, role, "■□"),
        )
    return (
        (f" {label:<7}", ""),
        *fit(meter, max(size(meter), 8)),
        (f" {marked}/{boxes}", "bold"),
        (f" {note}", "dim"),
    )


def _conditions(sight: View, who: Adventurer) -> list[Row]:
    return [
        (*text(c.name, "bad"), (f" {c.kind} {c.severity}, {c.age(sight.table)}", "dim"))
        for c in who.conditions
    ]


def _bonuses(who: Adventurer) -> list[Row]:
    waiting = [(who.next_roll, "roll"), (who.next_attack, "attack")]
    return [text(f"+{n} waits for the next {what}", "hope") for n, what in waiting if n]


def _aspects(who: Adventurer) -> Row:
    return joined(
        text(f"+{a.title}", "good") if a.kind == "trait" else text(f"-{a.title}", "mixed")
        for a in who.aspects
    )


class AprpgPresenter(Presenter[AprpgTable, AprpgRules, Adventurer, Enemy]):
    roster_caption = "Hm St Lk XP"
    roster_width = 34
    foes_title = "Enemies"
    ledger_roles = ("bad", "fear", "hope", "miss")

    def roster(self, sight: View, who: Adventurer) -> tuple[list[str], Row]:
        figures = ((who.harm, "bad"), (who.stress, "fear"), (who.luck, "hope"), (who.xp, "miss"))
        row = tuple(
            (f"{n:{3 if i else 2}}", role if n else "dim") for i, (n, role) in enumerate(figures)
        )
        return who.states(sight.rules), row

    def meters(self, sight: View, width: int) -> Filled:
        who, rules = sight.who, sight.rules
        if not who:
            return Filled("Tracks", [])
        harm, stress, level = rules.harm, rules.stress, rules.experience.level_at
        luck = pips(who.luck, rules.luck.points, "hope", "◆◇")
        rows = [
            _track("Harm", who.harm, harm.boxes, harm.unstable_above, "bad", "taken"),
            _track("Stress", who.stress, stress.boxes, stress.shaken_above, "fear", "marked"),
            (
                (" Luck   ", ""),
                *luck,
                (f" {who.luck}/{rules.luck.points}", "bold"),
                (" left", "dim"),
            ),
            _track("XP", who.xp, level, level, "miss", "earned"),
        ]
        return Filled(
            "Tracks", rows, text(" ".join(who.states(rules)), "bad") if who.states(rules) else ()
        )

    def row_count(self, sight: View) -> int:
        return len(sight.table.skills)

    def grid(self, sight: View, width: int) -> Filled:
        rows, bonus = (
            [],
            sight.who.bonus(attack=sight.cursor.target is not None and self._target(sight) != ""),
        )
        for skill in sight.table.skills:
            value = sight.who.skills.of(skill)
            chances = "".join(
                f"{percent(p):>6}" for p in odds(sight.rules.dice, value + bonus).values()
            )
            about = (
                f" {SKILLS[skill.key]}" if width > 56 and skill.name.lower() == skill.key else ""
            )
            name = (*text(f"{skill.name:<8}"), (about, "dim"))
            rows.append(spread(name, ((f"{value:+3d}", "bold"), (f"{chances} ", "dim")), width))
        return Filled("Skills", rows, text("mod  full mixed  fail", "dim"))

    def details(self, sight: View) -> list[Row]:
        who = sight.who
        bonuses = joined(_bonuses(who))
        rows = (self._decision(sight), bonuses, _aspects(who), *_conditions(sight, who))
        return [row for row in rows if row]

    @staticmethod
    def _decision(sight: View) -> Row:
        who, rules = sight.who, sight.rules
        if who.dying(rules):
            return sight.keys.hint("resolve", "heal them, or confirm the death")
        scarring = who.stress >= rules.stress.boxes
        if scarring and any(condition.kind == "mental" for condition in who.conditions):
            return sight.keys.hint("resolve", "a mental Condition can become a Flaw")
        return ()

    def digest(self, sight: View, who: Adventurer) -> Row:
        skills = " ".join(f"{s.name} {who.skills.of(s):+d}" for s in sight.table.skills)
        return joined([text(skills, "dim"), *(text(c.name, "bad") for c in who.conditions)])

    @staticmethod
    def _target(sight: View) -> str:
        seen = (
            f.name for f in sight.seen_foes or () if f.id == sight.cursor.target and not f.defeated
        )
        return str(sight.target.name) if sight.target else next(seen, "")

    def next_roll(self, sight: View) -> Filled:
        skill, target, who = selected(sight), self._target(sight), sight.who
        bonus = who.bonus(attack=bool(target))
        chances = odds(sight.rules.dice, who.skills.of(skill) + bonus)
        using = (
            *text(f"{skill.name} {who.skills.of(skill):+d}", "bold"),
            (f" +{bonus} waiting" * bool(bonus), "hope"),
        )
        parts = [
            text(f" {who.name}", "bold"),
            using,
            text(f"attacks {target}", "bad") if target else sight.untargeted,
        ]
        if target and sight.gm:
            parts.append(
                (
                    ("◂ ", "key @do:less"),
                    (f"{attack_harm(sight)} Harm", "bold"),
                    (" ▸", "key @do:more"),
                )
            )
        rows = [joined(parts)]
        if sight.cursor.stakes:
            rows.append(((" Stakes: ", "dim"), *text(sight.cursor.stakes, "told")))
        if combat := sight.table.combat:
            order = (
                text(f"✓{c.name}", "dim") if c.id in combat.acted else text(c.name)
                for c in sight.table.fighters
            )
            rows.append(((f" Round {combat.round}: ", "title"), *joined(order, (" → ", "dim"))))
        caption = joined(
            text(f"{OUTCOMES[name].label.split()[0].lower()} {percent(p)}", OUTCOMES[name].tone)
            for name, p in chances.items()
        )
        return Filled("Next roll", rows, caption)

    def dice(self, roll: Roll) -> str:
        thrown = sum(roll.dice) + roll.modifier
        lucky = f", Luck makes it {roll.total}" if "luck" in roll.marks else ""
        return f"{roll.dice[0]} + {roll.dice[1]} {roll.modifier:+d} = {thrown}{lucky}"

    def amendments(self, sight: View, roll: Roll) -> Row:
        who = next(c for c in sight.table.characters if c.id == roll.who)
        full, wound = roll.outcome == "full_success", sight.table.open_wound
        lucky = who.luck >= sight.rules.luck.cost
        offers = {
            "pick an option": self.owed(sight),
            f"Luck for a {sight.rules.luck.total}": lucky and not full,
            "raise with an Aspect": not full and "raise" not in roll.marks,
            "Luck on the wound": lucky and wound and not wound.cancelled,
        }
        if possible := [offer for offer, holds in offers.items() if holds]:
            return sight.keys.hint("amend", " · ".join(possible))
        return text(f" {OUTCOMES[roll.outcome].story.capitalize()}.", "dim")

    def still_open(self, sight: View) -> Row:
        wound = sight.table.open_wound
        if wound is None or wound.cancelled:
            return ()
        physical = [c.name for c in wound.conditions if c.kind == "physical"]
        instead = f" · Stress in place of {physical[-1]}" if physical else ""
        return sight.keys.hint("amend", f"Luck on the wound{instead}")

    def foe(self, sight: View, foe: Enemy) -> Row:
        meter = pips(foe.harm, foe.takes, "bad", "■□", 6)
        return (*meter, (f" {foe.harm}/{foe.takes}", ""), (f" deals {foe.deals}", "dim"))

    def sheet(self, sight: View, who: Adventurer, width: int) -> list[Row]:
        rows = [rule(text("Skills", "title"), text(f"level {who.level}", "dim"), width)]
        rows += wrap(
            joined(text(f"{s.name} {who.skills.of(s):+d}") for s in sight.table.skills), width
        )
        rows += [(), rule(text("Aspects", "title"), (), width)]
        for aspect in who.aspects:
            kind = (f"{aspect.kind.title():<6}", "good" if aspect.kind == "trait" else "mixed")
            rows += wrap(
                (kind, *text(aspect.title, "bold"), *text(f"  {aspect.description}")), width, 6
            )
        if who.conditions:
            rows += [(), rule(text("Conditions", "title"), (), width), *_conditions(sight, who)]
        return rows + _bonuses(who)

    def owed(self, sight: View) -> str:
        roll = sight.table.open_roll
        return f"{roll.name} has earned an option: pick it" if roll and may_pick(roll) else ""

    def must_grow(self, sight: View) -> list[Adventurer]:
        return [who for who in sight.party if who.level_up_pending(sight.rules)]


PRESENTER = AprpgPresenter()
