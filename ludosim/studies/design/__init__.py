"""The search for the rules that meet some goals with the fewest changes. `docs/design.md` tells the method."""
