"""Checks of a device, for whoever installs or repairs it."""
