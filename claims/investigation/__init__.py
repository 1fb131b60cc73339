"""Investigate: a longer look for evidence, with a stored trace. It also keeps LLM use."""
