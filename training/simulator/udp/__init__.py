"""The built-in server on UDP, for any team, coach or monitor that speaks rcssserver's protocol."""
