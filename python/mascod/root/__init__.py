"""The root agent: it passes messages between the others, and keeps the state of their work."""
