"""Publishers, credibility tiers, search providers, fetching and reading pages."""
