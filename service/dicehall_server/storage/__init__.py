"""Games in and out of Redis, and the formats that they are stored in."""
