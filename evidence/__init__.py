"""Snapshots, passages, the library, ranking, stance and published fact checks."""
