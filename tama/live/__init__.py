"""What every live surface shares: messages, effects, timing, the game and sound."""
