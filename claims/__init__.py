"""Claims, the pipeline that checks them, and what editors and partners do with the result."""
