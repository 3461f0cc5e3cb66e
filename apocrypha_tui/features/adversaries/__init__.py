"""Adversaries, encounters and the bestiary."""
