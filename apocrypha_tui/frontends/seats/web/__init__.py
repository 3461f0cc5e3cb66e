"""The web server, and the pages that it gives to phones and to a TV.

`server/` lets a browser in, `pages/` works out what it is to show and what its taps do,
`messages/` defines what passes between them, and `static/` is what runs in the browser.
"""
