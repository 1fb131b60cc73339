"""The box on the front page, and a check as it runs."""
