"""A terminal: its copy of the roster, and its own changes until the station has them."""
