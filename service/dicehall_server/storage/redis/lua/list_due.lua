#!lua flags=no-writes
-- For each of some sorted sets, returns the time, whether there may be more, and the ids and scores
-- of the first games from the score `from` that are at least `late_ms` late.
-- include reads.lua
local from, late_ms, most = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local now = now_ms()
local pages = {}
for i, set in ipairs(KEYS) do
  -- Games of the very millisecond at which the last page ended come again, and must not fill this.
  local wanted = most + #read_or_empty('ZRANGE', set, from, from, 'BYSCORE')
  local entries = read_or_empty(
    'ZRANGE', set, from, now - late_ms, 'BYSCORE', 'LIMIT', 0, wanted, 'WITHSCORES')
  pages[i] = {now, #entries == 2 * wanted and 1 or 0, entries}
end
return pages
