"""Running a desk: probes, metrics, backups and retention."""
