"""From a config file, a dict or flags to an experiment: a list of checked variants."""
