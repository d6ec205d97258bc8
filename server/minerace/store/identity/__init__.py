"""How a player is known again, and how the nodes learn that one has changed."""
