"""One module for each search provider."""
