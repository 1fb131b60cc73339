"""What pages, the API, commands and jobs all call."""
