"""Measuring methods against labelled claims."""
