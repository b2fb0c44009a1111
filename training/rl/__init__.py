"""Tabular reinforcement learning from scratch, and the dribble-or-pass policy that is learned with it."""
