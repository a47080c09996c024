"""Reads calls from the network, decides whether to let them in, and reports their errors."""
