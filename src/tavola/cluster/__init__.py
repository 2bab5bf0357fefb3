"""A router for servers on PostgreSQL: who owns a table, and relaying to its owner.

PostgreSQL alone decides who owns a table. NATS only carries messages, and may lose any of them.
"""
