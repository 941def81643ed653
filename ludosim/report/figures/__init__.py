"""The figures. They share one style, show intervals, mark the fair share, and suit color-blind readers."""
