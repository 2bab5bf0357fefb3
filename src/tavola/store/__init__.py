"""The journal and its queries. The SQL is written once, for SQLite and PostgreSQL alike."""

from tavola.store.base import NEWEST, Changes, Conflict, Cursor, Saved, Statement, Store, StoreError

__all__ = ["NEWEST", "Changes", "Conflict", "Cursor", "Saved", "Statement", "Store", "StoreError"]
