"""What the desk can learn from its own records."""
