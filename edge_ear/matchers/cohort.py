from edge_ear.matchers.parts.cohort import Cohort

__all__ = ["Cohort"]
