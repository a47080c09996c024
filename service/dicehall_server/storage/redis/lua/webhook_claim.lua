#!lua flags=allow-oom
-- Takes some due games from each of some shards, and returns their first notices. A game falls due
-- again when its lease ends, in case the process that took it has died.
-- include reads.lua
-- include webhook_keys.lua
local lane, most, lease_ms, longest_ms = unpack(ARGV)
local now = now_ms()

local claims = {}
for i = 1, SHARDS do
  local keys = shard_keys(i)
  claims[i] = due_games(keys[lane], now, longest_ms, most)
  for j, game in ipairs(claims[i]) do
    redis.call('ZADD', keys[lane], now + lease_ms + LEASED, game)
    claims[i][j] = head_of(keys, game)
  end
end
return claims
