"""Sign-in and the editorial desk."""
