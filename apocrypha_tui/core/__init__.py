"""The bus, the journal, replay and the grammar. It knows none of the features."""
