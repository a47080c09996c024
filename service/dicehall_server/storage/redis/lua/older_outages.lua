#!lua flags=no-writes
-- Returns the outages that are no longer among a shard's latest, and ended after some time.
return table.concat(redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], '+inf', 'BYSCORE'), ' ')
