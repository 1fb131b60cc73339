"""Fact checks that others have published."""
