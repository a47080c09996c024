#!lua flags=allow-oom
-- Removes a game, its events and its entries in sorted sets, unless it has been written since.
local game, events = KEYS[1], KEYS[2]
local id, revision = ARGV[1], ARGV[2]

if (redis.pcall('HMGET', game, 'revision')[1] or '') ~= revision then
  return 0
end
for i = 3, #KEYS do
  redis.call('ZREM', KEYS[i], id)
end
redis.call('DEL', game, events)
redis.pcall('PUBLISH', game, '')
return 1
