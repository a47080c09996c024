#!lua flags=allow-oom
-- Returns the feed's id. If it has none yet, it takes the one that is offered.
local id = redis.call('GET', KEYS[1])
if not id then
  id = ARGV[1]
  redis.call('SET', KEYS[1], id)
end
return id
