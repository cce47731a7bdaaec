"""What is made from finished rounds: grades, statistics and exports."""
