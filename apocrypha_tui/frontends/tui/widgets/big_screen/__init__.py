"""The parts of the big screen that the table does not have."""
