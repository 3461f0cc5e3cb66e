import pytest


def test_a_new_character_has_one_hope_and_a_new_campaign_one_fear(apocrypha):
    assert (apocrypha.pc("Mira")["hope"], apocrypha.state["fear"]) == (1, 1)


@pytest.mark.parametrize(
    ("spend", "price"),
    [
        ("stress Mira Smuggler light", 1),
        ("stress Mira Smuggler deep", 2),
        ("complicate", 1),
        ("interrupt", 3),
    ],
)
def test_a_fear_spend_costs_its_price_and_carries_narration(apocrypha, spend, price):
    apocrypha.do(f"fear {price - 1}")
    assert f"costs {price} Fear" in apocrypha.refused(spend)
    assert apocrypha.do(f"fear {price}", f"{spend} -- Horns.").endswith("Horns.")
    assert apocrypha.state["fear"] == 0


@pytest.mark.parametrize(("spend", "price"), [("soothe Mira Smuggler", 1), ("declare Mira", 2)])
def test_a_hope_spend_costs_its_price_and_carries_narration(apocrypha, spend, price):
    apocrypha.do("stress Mira Smuggler light", f"hope Mira {price - 1}")
    assert f"costs {price} Hope" in apocrypha.refused(spend)
    assert apocrypha.do(f"hope Mira {price}", f"{spend} -- A skiff.").endswith("A skiff.")
    assert apocrypha.pc("Mira")["hope"] == 0


def test_a_correction_sets_or_moves_a_pool(apocrypha):
    apocrypha.do("hope Mira 4", "hope Mira -1", "fear +5", "fear −2")
    assert (apocrypha.pc("Mira")["hope"], apocrypha.state["fear"]) == (3, 4)


@pytest.mark.parametrize(
    "line", ["hope Mira 7", "hope Mira +6", "hope Mira -2", "fear 13", "fear -2"]
)
def test_a_correction_out_of_range_is_refused(apocrypha, line):
    assert "keep it from 0 to" in apocrypha.refused(line)


def test_lowering_the_fear_cap_keeps_the_old_log_and_says_what_became_of_the_pool(apocrypha):
    apocrypha.do("fear 9", "roll Mira dice 2 9")
    old = [*apocrypha.bus.journal.entries]
    apocrypha.house_rules("[fear]\nmax = 8")
    apocrypha.reopen()
    *kept, change = apocrypha.bus.journal.entries
    assert kept == old
    assert change.lines[1:] == ("fear.max 12→8", "Fear 10→8: 2 lost to the new cap")
    assert apocrypha.bus.journal.table_after(len(old)).fear == 10
    assert "full at 8" in apocrypha.do("roll Mira dice 2 9")


def test_lowering_the_hope_cap_can_be_undone(apocrypha):
    apocrypha.do("hope Mira 6")
    apocrypha.house_rules("hope.max = 4")
    assert apocrypha.pc("Mira")["hope"] == 4
    apocrypha.do("undo")
    assert (apocrypha.pc("Mira")["hope"], apocrypha.bus.rules.hope.max) == (6, 6)
