"""Readers of what people type or paste: numbers, names, hands and lists."""
