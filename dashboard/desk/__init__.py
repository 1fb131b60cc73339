"""The pages that fact-checkers work in."""
