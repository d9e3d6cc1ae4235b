"""Copies of a gallery, and the way back from them."""
