"""One WebSocket connection: its frames, its session, who it is, and the room that it is in."""
