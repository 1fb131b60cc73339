"""Publishing, mail and rechecks."""
