"""Compare AI answers."""
