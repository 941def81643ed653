"""From a config file, a dict or flags to an experiment."""
