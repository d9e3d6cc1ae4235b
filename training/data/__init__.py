"""Pictures to learn from: gathered, labelled, rendered and spoilt."""
