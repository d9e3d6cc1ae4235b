"""What a request passes on its way to a route: `answering`, then `guard`, then `repeats`."""
