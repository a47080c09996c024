#!lua flags=allow-oom
-- Adds a run of one shard's notices to their games' queues, and moves the cursor past them. Every
-- process offers the same notices, so those up to the cursor are passed over. Returns how many games
-- became due, or -1 if the run starts past the cursor, as it may after a restore.
-- include reads.lua
-- include writes.lua
-- include webhook_keys.lua
local keys, after, last = shard_keys(1), ARGV[1], ARGV[2]
local cursor = string_at(keys.cursor)
if after > cursor then
  return -1
end
if last <= cursor or after == '' and cursor ~= '' then -- With no `after`, it sets the first cursor.
  return 0
end

local now, seen, count = now_ms(), {}, 0
for i = 3, #ARGV, 2 do
  local game, position = ARGV[i], ARGV[i + 1]
  if position > cursor then
    deferred_redis.call('ZADD', keys.queue, 0, game .. ' ' .. position)
    if not (seen[game] or redis.call('ZSCORE', keys.heads, game)) then
      deferred_redis.call('ZADD', keys.heads, position:match('^%d+'), game)
      deferred_redis.call('ZADD', keys.new, now, game)
      seen[game], count = true, count + 1
    end
  end
end
deferred_redis.call('SET', keys.cursor, last)
write_all()
return count
