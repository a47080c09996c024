#!lua flags=allow-oom
-- Puts off a game's due work, unless it has been written since that work failed.
local game, due = KEYS[1], KEYS[2]
local id, revision, delay_ms = ARGV[1], ARGV[2], tonumber(ARGV[3])

if (redis.pcall('HMGET', game, 'revision')[1] or '') == revision then
  redis.call('ZADD', due, 'XX', redis.call('TIME')[1] * 1000 + delay_ms, id)
end
