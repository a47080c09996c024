#!lua flags=no-writes
-- Reads a shard's notices after a position, which may also be 'oldest' or 'now'.
-- Returns the position that it read from, the last notice dropped, and the notices.
local feed, trimmed = KEYS[1], KEYS[2]
local after, most = ARGV[1], ARGV[2]

local dropped = redis.call('GET', trimmed) or '0-0'
if after == 'oldest' then
  after = dropped
elseif after == 'now' then
  local last = redis.call('XREVRANGE', feed, '+', '-', 'COUNT', 1)[1]
  after = last and last[1] or dropped
end
return {after, dropped, redis.call('XRANGE', feed, '(' .. after, '+', 'COUNT', most)}
