"""Finding players that are made for their rules, and keeping them."""
