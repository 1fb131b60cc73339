"""Published checks, corrections, readers' feedback and rechecks."""
