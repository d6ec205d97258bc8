"""One actor per room, its audiences, which node owns it, and the relay to other nodes."""
