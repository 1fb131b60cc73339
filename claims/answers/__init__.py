"""Check, score and compare AI answers."""
