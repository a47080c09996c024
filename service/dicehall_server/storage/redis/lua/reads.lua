local function now_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Returns an empty list if the key is missing or of the wrong type. Other errors are raised.
local function read_or_empty(...)
  local reply = redis.pcall(...)
  if not reply then
    return {}
  end
  if reply.err and not string.find(reply.err, 'WRONGTYPE', 1, true) then
    error(reply)
  end
  return reply.err and {} or reply
end

local function revision_of(game)
  return read_or_empty('HMGET', game, 'revision')[1] or ''
end

local function string_at(key)
  local value = read_or_empty('GET', key)
  return type(value) == 'string' and value or ''
end
