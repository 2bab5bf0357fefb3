"""The journal and its queries. The SQL is written once, for SQLite and PostgreSQL alike."""

from tavola.store.base import Changes, Conflict, Saved, Statement, Store, StoreError

__all__ = ["Changes", "Conflict", "Saved", "Statement", "Store", "StoreError"]
