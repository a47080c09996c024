#!lua
-- Stores the next revision of a game, unless another writer got there first.
-- include writes.lua
local game, events, due, clocks, feed = unpack(KEYS, 1, 5)
local FIRST_INDEX = 6 -- The other keys are indexes.
local id, old_revision, revision, old_version, format, record, attendance = unpack(ARGV, 1, 7)
local due_ms, in_clocks, now_us, receipts, older_receipt = unpack(ARGV, 8, 12)

-- The other arguments are lists, each led by its length. Those at the end may be left out.
local cursor = 13
local function next_list()
  local first = cursor + 1
  cursor = first + tonumber(ARGV[cursor] or 0)
  return first, cursor - 1
end

-- With '+' the game is put in the sorted set, and with '-' it is taken out.
local function plan_entry(set, sign, score)
  redis.call('ZCARD', set) -- This fails now if the key is of the wrong type.
  if sign == '+' then
    deferred_redis.call('ZADD', set, score, id)
  else
    deferred_redis.call('ZREM', set, id)
  end
end

local fields = redis.call('HMGET', game, 'revision', receipts)
local current, older_receipts = fields[1] or '', fields[2] or ''
if current ~= old_revision then
  return current == revision and 1 or 0 -- A commit that is sent twice finds its own work.
end
if old_version == '' then -- The events are the whole history.
  deferred_redis.call('DEL', events)
elseif redis.call('LLEN', events) ~= tonumber(old_version) then
  return redis.error_reply('DAMAGED the list of events does not match the record')
end

plan_entry(due, due_ms == '' and '-' or '+', due_ms)
if in_clocks ~= '' then
  plan_entry(clocks, in_clocks, due_ms)
end

local first, last = next_list() -- Events.
for i = first, last, 1000 do -- unpack() fails near 8,000 values.
  deferred_redis.call('RPUSH', events, unpack(ARGV, i, math.min(i + 999, last)))
end

first, last = next_list() -- More fields of the game, with their values.
deferred_redis.call('HSET', game, 'revision', revision, 'format', format, 'record', record,
  'attendance', attendance, unpack(ARGV, first, last))
if older_receipt ~= '' then
  deferred_redis.call('HSET', game, receipts, older_receipts .. older_receipt)
end

first = next_list() -- A sign for each index.
local created_us = now_us
for i = FIRST_INDEX, #KEYS do -- A game keeps the score that it was created with.
  created_us = old_revision ~= '' and redis.call('ZSCORE', KEYS[i], id) or created_us
end
for i = FIRST_INDEX, #KEYS do
  plan_entry(KEYS[i], ARGV[first + i - FIRST_INDEX], created_us)
end

local feed_channel, shard = unpack(ARGV, next_list()) -- Only if there are notices.
while cursor <= #ARGV do -- The fields of each.
  redis.call('XLEN', feed) -- This fails now if the key is of the wrong type.
  deferred_redis.call('XADD', feed, '*', unpack(ARGV, next_list()))
end

write_all()
if feed_channel then
  redis.pcall('PUBLISH', feed_channel, shard)
end
redis.pcall('PUBLISH', game, revision)
return 1
