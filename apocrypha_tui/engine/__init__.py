"""What both games share: the bus, the log, dice, the story and the command language."""
