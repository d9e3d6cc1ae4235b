"""How commands reach a running daemon."""
