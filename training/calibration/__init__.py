"""From similarities to scores."""
