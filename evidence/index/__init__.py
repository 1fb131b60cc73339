"""Keyword and embedding search over named collections."""
