#!lua flags=allow-oom
-- Leases a game's due work to one process, if it is still due at that time and nobody has it.
-- The lease is a key of its own, so the game keeps its place in the sorted set.
local set, lease = KEYS[1], KEYS[2]
local id, due_ms, lease_ms = ARGV[1], ARGV[2], ARGV[3]

if tonumber(redis.call('ZSCORE', set, id)) ~= tonumber(due_ms) then
  return 0
end
if redis.pcall('GET', lease) == due_ms then
  return 0
end
redis.call('SET', lease, due_ms, 'PX', lease_ms)
return 1
