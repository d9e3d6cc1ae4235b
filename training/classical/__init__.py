"""What the matchers without a network learn."""
