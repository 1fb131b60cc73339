"""The desk's side of publishing: preview, corrections, feedback and takedowns."""
