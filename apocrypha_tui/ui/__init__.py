"""What a front end is given to draw and to ask, as plain typed data: views, dialogs and actions."""
