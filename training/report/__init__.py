"""Things to look at: the replay page, pictures and training reports."""
