"""The conversation through a broker."""
