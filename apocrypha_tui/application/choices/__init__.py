"""The menus, questions and forms that every game has. They send commands and hold no rule."""
