"""The parts of the full log."""
