#!lua flags=allow-oom
-- Puts off a game's due work, unless it has been written since that work failed.
-- include reads.lua
-- include writes.lua
local game = KEYS[1]
local id, revision, delay_ms = ARGV[1], ARGV[2], tonumber(ARGV[3])

if revision_of(game) == revision then
  for i = 2, #KEYS do
    if redis.call('ZSCORE', KEYS[i], id) then
      deferred_redis.call('ZADD', KEYS[i], now_ms() + delay_ms, id)
    end
  end
  write_all()
end
