#!lua flags=no-writes
-- For each of some shards, returns how many games are active and how many wait, how many
-- milliseconds late the first due one is, and the time.
-- include reads.lua
local now = now_ms()

local shards = {}
for i = 1, #KEYS / 3 do
  local active, waiting, due = unpack(KEYS, 3 * i - 2, 3 * i)
  local due_ms = read_or_empty('ZRANGE', due, 0, 0, 'WITHSCORES')[2] or now
  local late_ms = math.max(0, now - due_ms)
  shards[i] = {redis.call('ZCARD', active), redis.call('ZCARD', waiting), late_ms, now}
end
return shards
