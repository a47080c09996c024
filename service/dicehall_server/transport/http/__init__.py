"""The HTTP port: the same calls over Connect and gRPC-Web, and the pages."""
