"""What the screen adds for boards that people share: badges, markers and lanes."""
