"""One table with no I/O: time and inputs go in, and effects come out.

`Table` holds the state and takes moves. Each other module adds one concern as functions of a table,
and `inputs` is the way in for all but moves. Times are on the server's running clock, which stands
while the server is down.
"""
