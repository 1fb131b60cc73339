"""Running checks in the background. The database row is the truth."""
