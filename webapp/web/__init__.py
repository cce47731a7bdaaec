"""This package holds everything that knows HTTP."""
