#!lua flags=no-writes
-- Reads what is kept outside a game's record, even if its key is no longer a hash.
local fields = redis.pcall('HMGET', KEYS[1], 'revision', 'uid', 'indexes', 'former')
return {fields[1] or '', fields[2] or '', (fields[3] or '') .. ' ' .. (fields[4] or '')}
