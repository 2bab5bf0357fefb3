"""The tables in this process: committing, delivering, timers, bots' turns and eviction."""
