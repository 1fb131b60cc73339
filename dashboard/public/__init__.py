"""Pages for readers. They work without JavaScript."""
