#!lua flags=allow-oom
-- Drops some old notices from each of some shards, and returns how many. It records the last one
-- dropped, so that a cursor from before that can be recognised.
-- include reads.lua
-- include writes.lua
local keep_ms, most = tonumber(ARGV[1]), ARGV[2]

local cutoff = math.max(0, now_ms() - keep_ms)
local counts = {}
for i = 1, #KEYS / 2 do
  local feed, trimmed = KEYS[2 * i - 1], KEYS[2 * i]
  local old = read_or_empty('XRANGE', feed, '-', string.format('%.0f', cutoff), 'COUNT', most)
  if #old > 0 then
    deferred_redis.call('SET', trimmed, old[#old][1])
    deferred_redis.call('XTRIM', feed, 'MAXLEN', redis.call('XLEN', feed) - #old)
  end
  counts[i] = #old
end
write_all()
return counts
