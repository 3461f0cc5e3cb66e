"""One folder for each idea, with its `state`, `rules`, `views` and `menus`."""
