#!lua flags=allow-oom
-- Fails wherever a commit would, except for want of memory, and changes nothing.
-- Returns the commands that the login may not run. The game in KEYS never exists.
local game = KEYS[1]
local events, due, index, feed, trimmed, feed_channel = unpack(ARGV)

local samples = {
  {'EVAL', '', 0}, {'TIME'}, {'PUBLISH', game, ''}, {'PUBLISH', feed_channel, ''},
  {'DEL', game, events}, {'GET', trimmed}, {'SET', trimmed, ''},
  {'HGET', game, ''}, {'HMGET', game, ''}, {'HSET', game, '', ''},
  {'LLEN', events}, {'LRANGE', events, 0, 0}, {'RPUSH', events, ''},
  {'XADD', feed, '*', '', ''}, {'XLEN', feed}, {'XRANGE', feed, '-', '+'},
  {'XREVRANGE', feed, '+', '-'}, {'XTRIM', feed, 'MAXLEN', 0},
  {'ZADD', due, 0, ''}, {'ZRANGE', due, 0, 0}, {'ZREM', due, ''},
  {'ZCARD', index}, {'ZCOUNT', index, 0, 0}, {'ZSCORE', index, ''},
}
local denied = {}
for _, sample in ipairs(samples) do
  -- The check fails for a command that is renamed or removed, and on a server that has no check.
  local checked, answer = pcall(redis.acl_check_cmd, unpack(sample))
  if not answer or not checked and tostring(answer):find('Invalid command') then
    denied[sample[1]] = true
  end
end

if not denied.TIME then
  local refusal = redis.pcall('TIME').err
  if refusal then
    return redis.error_reply('ERR TIME failed in a script: ' .. refusal)
  end
end
if not denied.DEL then
  redis.call('DEL', game) -- A write with nothing to do reaches neither the disk nor a replica.
end

local names = {}
for name in pairs(denied) do
  names[#names + 1] = name
end
return names
