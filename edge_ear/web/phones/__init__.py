"""A second, encrypted way in, for phones on the local network."""
