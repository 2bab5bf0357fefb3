"""People: accounts, the lobby, quick match and ratings. It reaches tables through the runtime."""
