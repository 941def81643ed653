"""The exit statuses, besides 0."""

FAILED = 1
BAD_INPUT = 2
GOALS_NOT_MET = 3
INTERRUPTED = 130
