"""The desk's own documents, indexed for search."""
