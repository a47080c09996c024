#!lua flags=no-writes
-- Reads a game, the time, and if asked its origin and a run of its events, all at one instant.
-- Any further keys are strings, whose values follow.
-- include reads.lua
local game, events = KEYS[1], KEYS[2]
local after, count, with_origin = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3] == '1'

local time = redis.call('TIME')
local fields = redis.call('HMGET', game, 'revision', 'format', 'record')
local reply = {
  time[1] * 1000000 + time[2],
  fields[1] or '',
  fields[2] or '',
  fields[3] or '',
  with_origin and redis.call('HGET', game, 'origin') or '',
  count > 0 and redis.call('LRANGE', events, after, after + count - 1) or {},
}
for i = 3, #KEYS do
  reply[#reply + 1] = string_at(KEYS[i])
end
return reply
