#!lua flags=no-writes
-- For each of some shards, returns the time, the cursor, when the oldest queued notice was made,
-- whether each lane has a game due, how many games are failing, and some of those.
-- include reads.lua
-- include webhook_keys.lua
local most_failures, now = tonumber(ARGV[1]), now_ms()

local function lowest(set)
  return tonumber(redis.call('ZRANGE', set, 0, 0, 'WITHSCORES')[2])
end

local function has_due(set)
  return (lowest(set) or math.huge) <= now and 1 or 0
end

local shards = {}
for i = 1, SHARDS do
  local keys, failures = shard_keys(i), {}
  local count = redis.call('ZCARD', keys.failing)
  if count > 0 and most_failures > 0 then
    local found = redis.call('ZRANGE', keys.failing, 0, most_failures - 1, 'WITHSCORES')
    for j = 1, #found, 2 do
      failures[#failures + 1] = {head_of(keys, found[j]), tonumber(found[j + 1])}
    end
  end
  local oldest = lowest(keys.heads) or now
  shards[i] = {now, string_at(keys.cursor), oldest, has_due(keys.new), has_due(keys.failing), count,
    failures}
end
return shards
