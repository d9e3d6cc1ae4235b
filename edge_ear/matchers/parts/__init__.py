"""What matchers are built from. Nothing in this folder is a matcher itself."""
