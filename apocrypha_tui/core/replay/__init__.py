"""Amending or correcting an earlier entry, and playing the later ones again."""
