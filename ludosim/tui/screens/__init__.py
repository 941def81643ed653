"""The widgets, screens and dialogs that take keys and clicks."""
