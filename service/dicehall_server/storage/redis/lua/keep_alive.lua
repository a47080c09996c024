#!lua
-- Notes that each of some shards can be written. If its last note has lapsed, the time between is
-- an outage. Like a commit, this is refused when Redis is full.
-- Returns each shard's outages.
-- include reads.lua
local OUTAGE_MS, KEPT = 2000, 32
local SETTLING_MS = 800 -- One note can get through while the service is still on its way back.
local FRESH_MS = 200 -- However many processes there are, a shard is written no more often.
local now = now_ms()

local function with_outage(outages, start)
  local times = {}
  for time in outages:gmatch('%d+') do
    times[#times + 1] = time
  end
  if times[#times] == start then
    times[#times] = nil -- The last outage has gone on.
  else
    times[#times + 1] = start
  end
  times[#times + 1] = string.format('%.0f', now)
  return table.concat(times, ' ', math.max(1, #times - 2 * KEPT + 1))
end

local function keep_alive(alive_key, outages_key)
  local outages, lapse_ms = string_at(outages_key), OUTAGE_MS
  local alive, lapses = string_at(alive_key):match('^(%d+) (%d+)$')
  if alive and now >= tonumber(lapses) then
    outages, lapse_ms = with_outage(outages, alive), SETTLING_MS
    redis.call('SET', outages_key, outages)
  elseif alive and math.abs(now - alive) < FRESH_MS then
    return outages
  end
  redis.call('SET', alive_key, string.format('%.0f %.0f', now, now + lapse_ms))
  return outages
end

local shards = {}
for i = 1, #KEYS / 2 do
  shards[i] = keep_alive(KEYS[2 * i - 1], KEYS[2 * i])
end
return shards
