"""What happens at a table, as pure functions: no protobuf, no Redis and no system clock."""
