#!lua flags=allow-oom
-- Marks seats of notices as blanked, since a stream's entries cannot be changed. The arguments are
-- each notice's time and its mark, in turn.
return redis.call('ZADD', KEYS[1], unpack(ARGV))
