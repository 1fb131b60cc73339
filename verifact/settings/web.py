"""Search providers and fetching."""
