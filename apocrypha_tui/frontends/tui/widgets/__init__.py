"""The widgets. Those that every screen uses are here, and each screen's own are under its name."""
