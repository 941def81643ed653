"""The readable game. It is the definition that the fast engine is tested against."""
