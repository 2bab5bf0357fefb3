"""What the benchmarks share: servers as processes, their meters, and clients that load them."""
