"""One actor per room, its broadcaster, which node owns it, and the relay to other nodes."""
