"""Sheets in the format of the PbtA system for Foundry VTT, turned into game files."""
