#!lua flags=allow-oom
-- Drops some old notices from each of some shards, and returns how many. It records the last one
-- dropped, so that a cursor from before that can be recognised. Notices go in order, so a cursor
-- never skips one unawares.
-- include reads.lua
-- include writes.lua
local default_keep_ms, most = tonumber(ARGV[1]), tonumber(ARGV[2])
local now = now_ms()

local function made_ms(notice)
  return string.match(notice[1], '^%d+')
end

local function has_expired(notice)
  local fields, keep_ms = notice[2], default_keep_ms
  for i = 3, #fields, 2 do
    if fields[i] == 'keep' then
      keep_ms = tonumber(fields[i + 1]) or keep_ms
    end
  end
  return keep_ms > 0 and tonumber(made_ms(notice)) + keep_ms <= now
end

local counts = {}
for i = 1, #KEYS / 3 do
  local feed, trimmed, blanked = unpack(KEYS, 3 * i - 2, 3 * i)
  local oldest, count = read_or_empty('XRANGE', feed, '-', '+', 'COUNT', 1), 0
  if oldest[1] and has_expired(oldest[1]) then
    oldest = redis.call('XRANGE', feed, '-', '+', 'COUNT', most + 1)
    while count < most and oldest[count + 1] and has_expired(oldest[count + 1]) do
      count = count + 1
    end
    deferred_redis.call('SET', trimmed, oldest[count][1])
    deferred_redis.call('XTRIM', feed, 'MAXLEN', redis.call('XLEN', feed) - count)
  end
  counts[i] = count

  local first_kept = oldest[count + 1]
  local before = first_kept and '(' .. made_ms(first_kept) or '+inf'
  local marks = read_or_empty('ZRANGE', blanked, '-inf', before, 'BYSCORE', 'LIMIT', 0, 4 * most)
  if #marks > 0 then
    deferred_redis.call('ZREM', blanked, unpack(marks))
  end
end
write_all()
return counts
