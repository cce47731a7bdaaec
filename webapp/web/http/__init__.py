"""These modules handle what every request shares: the cookie, headers, limits and errors."""
