"""A room's connections on this node, wherever the room's owner is."""
