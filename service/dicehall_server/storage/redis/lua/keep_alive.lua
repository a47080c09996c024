#!lua
-- Notes that each of some shards can be written. If its last note has lapsed, the time between is
-- an outage. Like a commit, this is refused when Redis is full.
-- Returns each shard's latest outages, and how far the clock has been put back since its last note.
-- include reads.lua
local outage_ms, patience_ms, kept = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local SETTLING_MS = 800 -- One note can get through while the service is still on its way back.
local FRESH_MS = 200 -- However many processes there are, a shard is written no more often.
local JUMP_MS = 1000 -- The clocks of two servers can differ by less than this after a failover.
local OLDER_KEPT = 4096
local now = now_ms()

local function span(start, finish)
  return string.format('%.0f %.0f', start, finish)
end

-- An outage cannot end in the future, but its start may well have been real.
local function spans_until_now(outages)
  local spans = {}
  for start, finish in outages:gmatch('(%d+) (%d+)') do
    if tonumber(start) < now then
      spans[#spans + 1] = span(start, math.min(finish, now))
    end
  end
  return spans
end

-- Every load reads the latest outages, so the older ones move to a sorted set, by their ends.
local function keep_older(older, outage)
  redis.call('ZADD', older, outage:match('%d+$'), outage)
  if redis.call('ZCARD', older) > OLDER_KEPT then
    redis.call('ZREM', older, redis.call('ZRANGE', older, 0, 0)[1])
  end
end

local function with_outage(outages, start, older)
  local spans = spans_until_now(outages)
  local has_gone_on = #spans > 0 and tonumber(spans[#spans]:match('%d+$')) == start
  if has_gone_on then
    start = table.remove(spans):match('^%d+')
  end
  spans[#spans + 1] = span(start, now)
  if #spans > kept then
    keep_older(older, table.remove(spans, 1))
  end
  return table.concat(spans, ' ')
end

-- Returns when the shard was last known to be served, if it has been out since.
local function outage_start(alive, lapses, due)
  if alive then
    return now >= math.min(lapses, alive + patience_ms) and alive
  end
  -- With no note, only work that nobody has done shows an outage.
  local oldest = tonumber(read_or_empty('ZRANGE', due, 0, 0, 'WITHSCORES')[2])
  return oldest and now >= oldest + outage_ms and oldest - 1
end

local function keep_alive(alive_key, outages_key, older, due)
  local outages, lapse_ms, put_back_ms = string_at(outages_key), outage_ms, 0
  local alive, lapses = string_at(alive_key):match('^(%d+) (%d+)$')
  alive, lapses = tonumber(alive), tonumber(lapses)
  local start = outage_start(alive, lapses, due)
  if start then
    outages, lapse_ms = with_outage(outages, start, older), SETTLING_MS
    redis.call('SET', outages_key, outages)
  elseif alive and alive > now + JUMP_MS then
    outages, put_back_ms = table.concat(spans_until_now(outages), ' '), alive - now
    redis.call('SET', outages_key, outages)
  elseif alive and math.abs(now - alive) < FRESH_MS then
    return {outages, 0}
  end
  redis.call('SET', alive_key, span(now, now + lapse_ms))
  return {outages, put_back_ms}
end

local shards = {}
for i = 1, #KEYS / 4 do
  shards[i] = keep_alive(unpack(KEYS, 4 * i - 3, 4 * i))
end
return shards
