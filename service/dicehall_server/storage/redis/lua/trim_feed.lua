#!lua flags=allow-oom
-- Drops some of a shard's old notices, and marks how far, so that a cursor from before can be told.
local feed, trimmed = KEYS[1], KEYS[2]
local keep_ms, most = tonumber(ARGV[1]), ARGV[2]

local time = redis.call('TIME')
local cutoff = math.max(0, time[1] * 1000 + math.floor(time[2] / 1000) - keep_ms)
local old = redis.call('XRANGE', feed, '-', string.format('%.0f', cutoff), 'COUNT', most)
if #old > 0 then
  redis.call('SET', trimmed, old[#old][1])
  redis.call('XTRIM', feed, 'MAXLEN', redis.call('XLEN', feed) - #old)
end
return #old
