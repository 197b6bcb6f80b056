"""The web console: its server, what it shows, and the page itself in `static/`."""
