"""Challenges that players send each other, and the attempts at them."""
