"""Going back to an earlier entry, to amend or correct it, and playing the later ones again."""
