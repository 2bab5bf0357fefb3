"""HTTP, the native socket, listeners for dialects, settings and limits."""
