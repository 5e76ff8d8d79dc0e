"""What each screen asks of the server. Its page is the script of the same name in `static/screens`."""
