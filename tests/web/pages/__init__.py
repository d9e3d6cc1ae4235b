"""A package, so that its tests share one browser and leave it closed for the rest."""
