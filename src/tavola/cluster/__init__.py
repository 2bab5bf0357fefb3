"""The host's interface over many nodes: who owns a table, and relaying to it.

PostgreSQL alone decides who owns a table. NATS only carries messages, and may lose any of them.
"""
