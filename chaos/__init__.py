"""Plays games on a real cluster while parts of it fail, and checks what the clients were told."""
