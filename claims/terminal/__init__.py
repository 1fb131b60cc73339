"""Checks on the command line."""
