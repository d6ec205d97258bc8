"""Requests and messages, and their form on the wire. Pure: no I/O, clock or chance."""
