"""Who a cookie belongs to."""
