"""The duel, solved. Every card falls at a full shoe's odds, and a chance counts a tie as half."""
