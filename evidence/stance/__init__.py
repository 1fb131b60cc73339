"""Reading what passages say about a claim."""
