#!lua flags=allow-oom
-- Sets a game's time in each of some sorted sets, unless the game has been written since it was
-- read. An empty time takes it out of that set.
-- include reads.lua
-- include writes.lua
local game = KEYS[1]
local id, revision = ARGV[1], ARGV[2]

if revision_of(game) == revision then
  for i = 2, #KEYS do
    local old, new = redis.call('ZSCORE', KEYS[i], id), ARGV[i + 1]
    if tonumber(old) ~= tonumber(new) then
      if new == '' then
        deferred_redis.call('ZREM', KEYS[i], id)
      else
        deferred_redis.call('ZADD', KEYS[i], new, id)
      end
    end
  end
  write_all()
end
