#!lua flags=no-writes
-- Reads the notices of some shards, each after a position, which may also be 'oldest' or 'now'.
-- For each it returns the position that it read from, the last notice dropped, and the notices.
local most = ARGV[1]

local readings = {}
for i = 1, #KEYS / 2 do
  local feed, trimmed, after = KEYS[2 * i - 1], KEYS[2 * i], ARGV[i + 1]
  local dropped = redis.call('GET', trimmed) or '0-0'
  if after == 'oldest' then
    after = dropped
  elseif after == 'now' then
    local last = redis.call('XREVRANGE', feed, '+', '-', 'COUNT', 1)[1]
    after = last and last[1] or dropped
  end
  readings[i] = {after, dropped, redis.call('XRANGE', feed, '(' .. after, '+', 'COUNT', most)}
end
return readings
