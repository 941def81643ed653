"""The command line. Each command imports what it needs when it runs, so that the others start fast."""

FAILED = 1
BAD_INPUT = 2
GOALS_NOT_MET = FAULTS_FOUND = 3
INTERRUPTED = 130
