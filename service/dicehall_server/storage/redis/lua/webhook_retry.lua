#!lua flags=allow-oom
-- Ends the pause of one of a shard's failing games, or else of some of them. Returns how many.
-- include reads.lua
-- include webhook_keys.lua
local failing, game, most, now = shard_keys(1).failing, ARGV[1], ARGV[2], now_ms()
local games = {game}
if game == '' then
  games = redis.call('ZRANGE', failing, now + 1, '+inf', 'BYSCORE', 'LIMIT', 0, most)
end

local count = 0
for _, each in ipairs(games) do
  count = count + redis.call('ZADD', failing, 'XX', 'LT', 'CH', now, each)
end
return count
