#!lua
-- Stores the next revision of a game, unless another writer got there first.
-- A script is not rolled back, so every check comes before the first write.
local game, events, due, feed = unpack(KEYS, 1, 4)
local id, old_revision, revision, old_version, format, record, due_ms = unpack(ARGV, 1, 7)

-- The other arguments are lists, each led by its length. Those at the end may be left out.
local cursor = 8
local function next_list()
  local first = cursor + 1
  cursor = first + tonumber(ARGV[cursor] or 0)
  return first, cursor - 1
end

local current = redis.call('HGET', game, 'revision') or ''
if current ~= old_revision then
  return current == revision and 1 or 0 -- A commit that is sent twice finds its own work.
end
if old_revision == '' then
  redis.call('DEL', events)
elseif redis.call('LLEN', events) ~= tonumber(old_version) then
  return redis.error_reply('DAMAGED the list of events does not match the record')
end
for i = 3, #KEYS do -- These fail if a shared key is of the wrong type.
  redis.call(i == 4 and 'XLEN' or 'ZCARD', KEYS[i])
end

local first, last = next_list() -- Events.
for i = first, last, 1000 do -- unpack() fails near 8,000 values.
  redis.call('RPUSH', events, unpack(ARGV, i, math.min(i + 999, last)))
end

first, last = next_list() -- More fields of the game, with their values.
redis.call('HSET', game, 'revision', revision, 'format', format, 'record', record,
  unpack(ARGV, first, last))

if due_ms == '' then
  redis.call('ZREM', due, id)
else
  redis.call('ZADD', due, due_ms, id)
end

first, last = next_list() -- If there is a notice: the feed's channel, the shard, a format, the bytes.
if first < last then
  redis.call('XADD', feed, '*', ARGV[first + 2], ARGV[last])
  redis.pcall('PUBLISH', ARGV[first], ARGV[first + 1])
end

first, last = next_list() -- For each index in KEYS: '+' to be in it, '-' to leave. Then a score.
if first < last then
  local score = ARGV[last]
  for i = 5, #KEYS do -- A game keeps the score that it was created with.
    score = old_revision ~= '' and redis.call('ZSCORE', KEYS[i], id) or score
  end
  for i = 5, #KEYS do
    if ARGV[first + i - 5] == '+' then
      redis.call('ZADD', KEYS[i], score, id)
    else
      redis.call('ZREM', KEYS[i], id)
    end
  end
end

redis.pcall('PUBLISH', game, revision)
return 1
