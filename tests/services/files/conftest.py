from support.bundles import audit

__all__ = ["audit"]
