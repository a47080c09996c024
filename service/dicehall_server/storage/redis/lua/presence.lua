#!lua flags=allow-oom
-- Notes which of a game's seats are online in one process, and returns those of all processes.
-- The key holds 'process:seats:expiry' for each, with the seats as bits.
-- include reads.lua
local key = KEYS[1]
local process, seats, lease_ms, signature = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]

local now, stored = now_ms(), redis.call('GET', key) or ''
local before, after, entries = 0, seats, {}
for other, its_seats, expiry in string.gmatch(stored, '(%x+):(%d+):(%d+)') do
  before = bit.bor(before, tonumber(its_seats))
  if other ~= process and tonumber(expiry) > now then
    after = bit.bor(after, tonumber(its_seats))
    entries[#entries + 1] = other .. ':' .. its_seats .. ':' .. expiry
  end
end
if seats ~= 0 then
  entries[#entries + 1] = string.format('%s:%d:%.0f', process, seats, now + lease_ms)
end

local value = table.concat(entries, ' ')
if value == '' then
  redis.call('DEL', key)
elseif value ~= stored then
  redis.call('SET', key, value, 'PX', lease_ms)
end
if after ~= before then
  redis.pcall('PUBLISH', key, signature)
end
return after
