"""APRPG's sheets."""
