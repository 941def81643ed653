"""Pure functions from a `Scene` to styled characters."""
