"""Scenes, sessions and acts, with plans, the recap and the briefing."""
