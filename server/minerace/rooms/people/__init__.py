"""Who is in a room: seats, names, chat, quick-match pairs, and an operator's orders."""
