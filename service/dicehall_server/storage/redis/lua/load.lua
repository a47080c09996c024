#!lua flags=no-writes
-- Reads a game, the time and its shard's outages, all at one instant. If asked, it also reads the
-- game's origin, a run of its events, and one field of its older receipts.
-- include reads.lua
local game, events, alive, outages = unpack(KEYS)
local after, count, with_origin, receipts = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], ARGV[4]

local time = redis.call('TIME')
local fields = redis.call(
  'HMGET', game, 'revision', 'format', 'record', 'attendance', receipts, 'former')
return {
  time[1] * 1000000 + time[2],
  fields[1] or '',
  fields[2] or '',
  fields[3] or '',
  with_origin == '1' and redis.call('HGET', game, 'origin') or '',
  count > 0 and redis.call('LRANGE', events, after, after + count - 1) or {},
  fields[4] or '',
  fields[5] or '',
  string_at(alive),
  string_at(outages),
  fields[6] or '',
  count > 0 and redis.call('HGET', game, 'online') or '',
}
