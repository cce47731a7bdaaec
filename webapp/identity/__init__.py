"""Who a cookie belongs to: the secret key, devices, their codes, and merging histories."""
