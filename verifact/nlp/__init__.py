"""Model runtime and text tools, free of Django."""
