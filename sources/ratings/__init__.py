"""Keeping the credibility lists, and scoring the sites that are on none."""
