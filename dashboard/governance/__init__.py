"""Pages for the credibility lists and the figures of the desk."""
