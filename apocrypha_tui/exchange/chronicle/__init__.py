"""The chronicle: the campaign as one page of HTML, to send to the players."""
