"""Pages for editors and readers. They present, and decide nothing."""
