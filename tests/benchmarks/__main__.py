"""`python -m tests.benchmarks [SECTION...]`. A section is a module here that has a `main()`."""

import sys
from importlib import import_module
from pathlib import Path

from tests.benchmarks import report

SECTIONS = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef main(" in path.read_text("utf-8")
)

if unknown := [name for name in sys.argv[1:] if name not in SECTIONS]:
    sys.exit(f"There is no section {unknown[0]}: choose from {', '.join(SECTIONS)}.")
for name in sys.argv[1:] or SECTIONS:
    import_module(f"tests.benchmarks.{name}").main()
sys.exit(f"\nOver budget: {'; '.join(report.missed)}" if report.missed else 0)
