"""The rules of the board. Pure: no I/O, clock or chance."""
