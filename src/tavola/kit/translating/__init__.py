"""Finding what needs translating, and keeping .po files up to date with it."""
