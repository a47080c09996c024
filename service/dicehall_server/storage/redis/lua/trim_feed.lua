#!lua flags=allow-oom
-- Drops some old notices from each of some shards, and returns how many. It records the last one
-- dropped, so that a cursor from before that can be recognised.
local keep_ms, most = tonumber(ARGV[1]), ARGV[2]

local time = redis.call('TIME')
local cutoff = math.max(0, time[1] * 1000 + math.floor(time[2] / 1000) - keep_ms)
local counts = {}
for i = 1, #KEYS / 2 do
  local feed, trimmed = KEYS[2 * i - 1], KEYS[2 * i]
  local old = redis.pcall('XRANGE', feed, '-', string.format('%.0f', cutoff), 'COUNT', most)
  if #old > 0 then -- An error has no length, so a damaged shard does not stop the others.
    redis.call('SET', trimmed, old[#old][1])
    redis.call('XTRIM', feed, 'MAXLEN', redis.call('XLEN', feed) - #old)
  end
  counts[i] = #old
end
return counts
