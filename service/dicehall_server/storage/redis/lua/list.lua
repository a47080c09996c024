#!lua flags=no-writes
-- Finds the newest games of a shard that are in every index in KEYS, by walking the smallest.
-- Returns their ids and scores in turn, and the last entry looked at if there may be more.
local newest, oldest, wanted, most_steps = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])

local walked = KEYS[1]
for i = 2, #KEYS do
  if redis.call('ZCARD', KEYS[i]) < redis.call('ZCARD', walked) then
    walked = KEYS[i]
  end
end
-- Games of the very microsecond at which the last page ended come again, and must not fill this.
local again = redis.call('ZCOUNT', walked, newest, newest)
wanted, most_steps = wanted + again, most_steps + again
local steps = #KEYS == 1 and wanted or most_steps
local entries = redis.call(
  'ZRANGE', walked, newest, oldest, 'BYSCORE', 'REV', 'LIMIT', 0, steps, 'WITHSCORES')

local found = {}
for i = 1, #entries, 2 do
  local id, score, matches = entries[i], entries[i + 1], true
  for _, index in ipairs(KEYS) do
    matches = matches and (index == walked or redis.call('ZSCORE', index, id))
  end
  if matches then
    found[#found + 1] = id
    found[#found + 1] = score
  end
  if #found == 2 * wanted or i + 1 == 2 * steps then
    return {found, {id, score}}
  end
end
return {found, {}}
