"""Who acts and who may see: users, partners, ownership, the audit log, limits and switches."""
