#!lua
-- Stores what was derived from a game's events, unless the game has been written since.
if redis.call('HGET', KEYS[1], 'revision') == ARGV[1] then
  redis.call('HSET', KEYS[1], 'attendance', ARGV[2])
end
