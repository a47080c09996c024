#!lua flags=no-writes
-- Returns the seats that are online, as bits, and what the game has noted at earlier timeouts.
-- presence.lua writes the first key.
-- include reads.lua
local presence, game = unpack(KEYS)

local now, online = now_ms(), 0
for seats, expiry in string.gmatch(string_at(presence), '%x+:(%d+):(%d+)') do
  if tonumber(expiry) > now then
    online = bit.bor(online, tonumber(seats))
  end
end
return {online, redis.call('HGET', game, 'online') or ''}
