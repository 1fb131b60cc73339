"""Checking claims and sources that are not in English."""
