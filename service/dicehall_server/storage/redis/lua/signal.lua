#!lua flags=allow-oom
-- Passes a signal to a game's watchers, unless its seat has sent one too recently.
local game, sent_lately = KEYS[1], KEYS[2]
local message, pause_ms = ARGV[1], ARGV[2]

if not redis.call('SET', sent_lately, '', 'NX', 'PX', pause_ms) then
  return 0
end
redis.pcall('PUBLISH', game, message)
return 1
