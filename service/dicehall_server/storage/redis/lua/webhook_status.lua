#!lua flags=no-writes
-- For each of some shards, returns the time, the cursor, when the oldest queued notice was made,
-- whether each lane has a game due, how many games are failing, and some of those.
-- include reads.lua
-- include webhook_keys.lua
local most_failures, longest_new_ms, longest_failing_ms = tonumber(ARGV[1]), ARGV[2], ARGV[3]
local now = now_ms()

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
  local oldest = tonumber(redis.call('ZRANGE', keys.heads, 0, 0, 'WITHSCORES')[2]) or now
  local has_new = #due_games(keys.new, now, longest_new_ms, 1)
  local has_failing = #due_games(keys.failing, now, longest_failing_ms, 1)
  shards[i] = {now, string_at(keys.cursor), oldest, has_new, has_failing, count, failures}
end
return shards
