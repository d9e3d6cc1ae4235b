"""Events, posted to other programs as they happen."""
