"""Readers for what was typed into forms and addresses, one module a form."""
