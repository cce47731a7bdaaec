"""These modules teach counting through drills, index plays and the bet lab."""
