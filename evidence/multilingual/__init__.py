"""Reading passages when the claim or the source is not in English."""
