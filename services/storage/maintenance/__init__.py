"""Maintains a whole store: backups, restores, copies, audits and rebuilds."""
