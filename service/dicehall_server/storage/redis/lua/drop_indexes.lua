#!lua flags=allow-oom
-- Removes one index from each of some shards.
local removed = {}
for i, index in ipairs(KEYS) do
  removed[i] = redis.call('DEL', index)
end
return removed
