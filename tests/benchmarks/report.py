"""Printing figures beside their budgets."""

missed = []
"""The figures that were over budget."""
_heading = ""


def heading(title):
    global _heading
    _heading = title
    print(f"\n{title}", flush=True)


def figure(label, value, budget=None, unit="", detail="", aim=None):
    """Print a figure that must not be above its budget, if it has one."""

    def shown(number):
        return f"{number:.2f}{unit}" if unit == "×" else f"{number:,.0f} {unit}".strip()

    verdict = ""
    if budget is not None:
        verdict = f"{'ok' if value <= budget else 'OVER':<4} (budget {shown(budget)})"
        if aim is not None:
            detail = f"{f'aim {shown(aim)}':<13}{detail}"
        if value > budget:
            missed.append(f"{_heading}, {label}")
    print(f"  {label:<38}{shown(value):>12}  {verdict:<26}{detail}".rstrip(), flush=True)


def ratio(label, value, yardstick, budget=None, unit="ms", aim=None):
    """Print `value` as a multiple of `yardstick`. Both are in `unit`."""
    detail = f"{value:,.2f} against {yardstick:,.2f} {unit}"
    figure(label, value / yardstick, budget, "×", detail, aim)
