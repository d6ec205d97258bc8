"""Deductions, odds, no-guess boards, reviews and computer racers. Pure: no I/O, clock or chance."""
