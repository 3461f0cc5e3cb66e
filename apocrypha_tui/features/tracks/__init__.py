"""Named numbers with limits: Hope, Harm, Luck, clocks and the like."""
