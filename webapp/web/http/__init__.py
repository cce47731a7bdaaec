"""What every request shares: the cookie, headers, limits and errors."""
