"""Everything that draws a `Step`: menus, questions, the prompt, forms, pages and the palette."""
