#!lua flags=no-writes
-- Reads the notices of some shards, each after a position, which may also be 'oldest' or 'now'.
-- For each it returns the position that it read from, the last notice dropped, the notices, and
-- the marks of their seats that are blanked.
local most = ARGV[1]

local readings = {}
for i = 1, #KEYS / 3 do
  local feed, trimmed, blanked = unpack(KEYS, 3 * i - 2, 3 * i)
  local after = ARGV[i + 1]
  local dropped = redis.call('GET', trimmed) or '0-0'
  if after == 'oldest' then
    after = dropped
  elseif after == 'now' then
    local last = redis.call('XREVRANGE', feed, '+', '-', 'COUNT', 1)[1]
    after = last and last[1] or dropped
  end
  local notices, marks = redis.call('XRANGE', feed, '(' .. after, '+', 'COUNT', most), {}
  if #notices > 0 then
    local first_ms, last_ms = notices[1][1]:match('^%d+'), notices[#notices][1]:match('^%d+')
    marks = redis.call('ZRANGE', blanked, first_ms, last_ms, 'BYSCORE')
  end
  readings[i] = {after, dropped, notices, marks}
end
return readings
