"""Protobuf messages to and from the domain."""
