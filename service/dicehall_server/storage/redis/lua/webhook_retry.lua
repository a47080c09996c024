#!lua flags=allow-oom
-- Ends the pause of one of a shard's failing games, or else of some of them. Returns how many.
-- A game that is leased is being sent already, and a second copy could overtake its next notice.
-- include reads.lua
-- include webhook_keys.lua
local failing, game, most, now = shard_keys(1).failing, ARGV[1], tonumber(ARGV[2]), now_ms()

local function end_pause(id)
  local due = tonumber(redis.call('ZSCORE', failing, id))
  return due and due % 1 ~= LEASED and redis.call('ZADD', failing, 'LT', 'CH', now, id) or 0
end

if game ~= '' then
  return end_pause(game)
end
local count, leased = 0, 0
while count < most do -- A game whose pause is ended leaves this range, and a leased one stays.
  local id = redis.call('ZRANGE', failing, now + 1, '+inf', 'BYSCORE', 'LIMIT', leased, 1)[1]
  if not id then
    break
  end
  local ended = end_pause(id)
  count, leased = count + ended, leased + 1 - ended
end
return count
