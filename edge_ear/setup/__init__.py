"""From a fresh install to a working door: what `edge-ear setup` does, and the door's standby."""
