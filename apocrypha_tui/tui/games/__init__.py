"""Each game's part of the screens: `panes`, `actions` and `play`, loaded by its id."""
