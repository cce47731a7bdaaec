"""What is made from finished rounds: grades, statistics, exports, and their check."""
