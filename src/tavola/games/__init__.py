"""The games that ship with Tavola. Each registers as a stranger's game would."""
