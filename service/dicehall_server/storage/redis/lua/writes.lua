-- Redis does not undo a script that fails half way. So a script first reads and plans its writes,
-- and then makes them all, once it knows that the login may make each one.
local planned = {}

local deferred_redis = {}
function deferred_redis.call(...)
  planned[#planned + 1] = {...}
end

local function write_all()
  for _, command in ipairs(planned) do
    if not redis.acl_check_cmd(unpack(command)) then
      error({err = 'NOPERM the Redis login may not run ' .. command[1] .. ' on a key it needs'})
    end
  end
  for _, command in ipairs(planned) do
    redis.call(unpack(command))
  end
end
