from edge_ear.matchers.base import VectorMatcher

__all__ = ["VectorMatcher"]
