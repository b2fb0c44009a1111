"""What a player believes: its own pose, the ball, the other players and the state of the game."""
