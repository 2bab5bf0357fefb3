"""This process's tables: it commits their effects, delivers their frames, and keeps their time."""
