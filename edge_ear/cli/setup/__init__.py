"""The questions and steps of `edge-ear setup`."""
