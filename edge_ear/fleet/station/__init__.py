"""The station: what it sends to terminals, and what it does with what they send."""
