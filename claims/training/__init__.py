"""Fit the stance heads and the reasoners, and measure them on claims that they have not seen."""
