"""From readings to a verdict. Needs numpy alone: no model is loaded here."""
