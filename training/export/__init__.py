"""Trained networks, as the files that ship."""
