"""Seeded exercises with the real Player, which record what it believed, chose and got."""
