"""The places where a check looks for evidence."""
