#!lua flags=allow-oom
redis.call('SET', KEYS[1], ARGV[1] or '')
return 1
