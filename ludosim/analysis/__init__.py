"""Game records become tallies, and tallies become estimates with intervals."""
