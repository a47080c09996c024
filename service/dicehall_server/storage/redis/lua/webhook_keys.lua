-- What the webhook scripts share. Each takes these six keys for each of its shards.
local SHARDS = #KEYS / 6
-- A game's score in its lane is when it falls due. A lease ends on a half millisecond, which tells
-- it from a pause.
local LEASED = 0.5

local function shard_keys(i)
  local cursor, queue, heads, new, failing, failures = unpack(KEYS, 6 * i - 5, 6 * i)
  return {cursor = cursor, queue = queue, heads = heads, new = new, failing = failing,
    failures = failures}
end

-- The members of `queue` and `failures` are a game's id, a space, and a value.
local function values_of(set, game, most)
  local from, to = '[' .. game .. ' ', '(' .. game .. '!'
  local values = redis.call('ZRANGE', set, from, to, 'BYLEX', 'LIMIT', 0, most)
  for i, member in ipairs(values) do
    values[i] = member:sub(#game + 2)
  end
  return values
end

-- A game's first undelivered notice, and what is known of its failures.
local function head_of(keys, game)
  return {game, values_of(keys.queue, game, 1)[1], values_of(keys.failures, game, 1)[1] or ''}
end

-- A game that is put off for longer than any lease or pause was put off while Redis's clock was
-- ahead. It counts as due, or it would wait for the true time to catch up.
local function due_games(lane, now, longest_ms, most)
  local games = redis.call('ZRANGE', lane, now + longest_ms, '+inf', 'BYSCORE', 'LIMIT', 0, most)
  return games[1] and games or redis.call('ZRANGE', lane, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)
end
