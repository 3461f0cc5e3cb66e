"""The web server, and the pages that it gives to phones and to a TV."""
