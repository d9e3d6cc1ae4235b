"""What waits at the station for an operator: likely duplicates, clashes, conflicting edits, and
access or removals from a terminal that is not believed."""

from edge_ear.fleet.review.items import Choice, Item, UnknownItem, count, ears, item, items
from edge_ear.fleet.review.settling import settle, settle_each

__all__ = [
    "Choice",
    "Item",
    "UnknownItem",
    "count",
    "ears",
    "item",
    "items",
    "settle",
    "settle_each",
]
