#!lua flags=no-writes
-- For each of some shards, returns how many milliseconds late the first game is in `due` and in
-- `clocks`. That is negative if its time has not come, and nil if the set is empty.
-- include reads.lua
local now = now_ms()

local function lateness(set)
  local score = read_or_empty('ZRANGE', set, 0, 0, 'WITHSCORES')[2]
  return score and now - score or false
end

local shards = {}
for i = 1, #KEYS / 2 do
  shards[i] = {lateness(KEYS[2 * i - 1]), lateness(KEYS[2 * i])}
end
return shards
