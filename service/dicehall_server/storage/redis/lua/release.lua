#!lua flags=allow-oom
-- Ends a lease early.
return redis.call('DEL', KEYS[1])
