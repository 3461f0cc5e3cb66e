import sys

from apocrypha_tui.cli import main

sys.exit(main())
