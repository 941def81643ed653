"""Playing an experiment in chunks, on threads or a cluster, and keeping what was played in its folder."""
