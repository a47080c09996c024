#!lua flags=allow-oom
-- Hands out a shard's overdue games. Each is offered again when its lease ends, unless a commit
-- has set a new time by then.
local due = KEYS[1]
local grace_ms, lease_ms, most = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local ids = redis.call('ZRANGE', due, '-inf', now - grace_ms, 'BYSCORE', 'LIMIT', 0, most)
for _, id in ipairs(ids) do
  redis.call('ZADD', due, now + lease_ms, id)
end
return ids
