"""Players as people: who they are, their matches and their rivalries."""
