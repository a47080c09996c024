#!lua flags=no-writes
-- Looks through some of a shard's notices after a position. It returns the position to go on from,
-- which is empty at the end, and the notices that hold these bytes.
local after, wanted, most = ARGV[1], ARGV[2], tonumber(ARGV[3])

local notices, found = redis.call('XRANGE', KEYS[1], '(' .. after, '+', 'COUNT', most), {}
for _, notice in ipairs(notices) do
  if string.find(notice[2][2], wanted, 1, true) then
    found[#found + 1] = notice
  end
end
return {#notices == most and notices[most][1] or '', found}
