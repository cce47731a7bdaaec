"""The counting school, the index plays and the bet lab."""
