"""The desk's own decisions: the queue, write-ups and sign-off."""
