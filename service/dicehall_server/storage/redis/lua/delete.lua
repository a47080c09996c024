#!lua flags=allow-oom
-- Removes a game, its events and its entries in sorted sets, unless it has been written since.
-- include reads.lua
-- include writes.lua
local game, events, lease = unpack(KEYS, 1, 3)
local id, revision = ARGV[1], ARGV[2]

if revision_of(game) ~= revision then
  return 0
end
for i = 4, #KEYS do
  redis.call('ZCARD', KEYS[i]) -- This fails now if the key is of the wrong type.
  deferred_redis.call('ZREM', KEYS[i], id)
end
deferred_redis.call('DEL', game, events, lease)
write_all()
redis.pcall('PUBLISH', game, '')
return 1
