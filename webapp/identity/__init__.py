"""Who a cookie belongs to: the secret key, devices, codes and merges."""
