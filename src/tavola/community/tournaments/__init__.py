"""Tournaments. `service.py` takes the requests, and `director.py` runs the rounds.

`entries`, `meetings`, `standings`, `knockout`, `rounds` and `pairing` are the rules, with no I/O.
"""
