"""Recordings of our players: reading them, and what they tell."""
