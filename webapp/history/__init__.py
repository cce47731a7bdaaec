"""This package makes grades, statistics and exports from finished rounds, and checks exports."""
