"""Finding what has been checked before, by others or by the desk."""
