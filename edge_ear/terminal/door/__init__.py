"""The relay, the readers and the panel."""
