"""APRPG, the All-Purpose Role-Playing Game: 2d6, Harm, Stress and Luck."""
