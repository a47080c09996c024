#!lua flags=allow-oom
-- Records an attempt at a game's first notice. With no failure the notice is done with, and the
-- game's next one falls due. Returns 1 if there is one.
-- include reads.lua
-- include writes.lua
-- include webhook_keys.lua
local keys, game, position, failure, pause_ms = shard_keys(1), unpack(ARGV)
local first, second = unpack(values_of(keys.queue, game, 2))
if first ~= position then
  return 0 -- Another process has delivered it.
end

for _, earlier in ipairs(values_of(keys.failures, game, 1)) do
  deferred_redis.call('ZREM', keys.failures, game .. ' ' .. earlier)
end
deferred_redis.call('ZREM', keys.new, game)
deferred_redis.call('ZREM', keys.failing, game)
if failure ~= '' then
  deferred_redis.call('ZADD', keys.failures, 0, game .. ' ' .. failure)
  deferred_redis.call('ZADD', keys.failing, now_ms() + pause_ms, game)
else
  deferred_redis.call('ZREM', keys.queue, game .. ' ' .. position)
  deferred_redis.call('ZREM', keys.heads, game)
  if second then
    deferred_redis.call('ZADD', keys.heads, second:match('^%d+'), game)
    deferred_redis.call('ZADD', keys.new, now_ms(), game)
  end
end
write_all()
return failure == '' and second and 1 or 0
