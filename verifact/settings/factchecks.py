"""Published fact checks."""
