"""The scripts that read and change a room's lease and log together.

A lease lapses by its `until` field, not by expiry of the key, so that the next owner learns when the
last one was alive. One that was renewed in the future has lapsed too: the clock was set back, and a dead
node's rooms must not wait for it to catch up.

The first argument of each is the time, or empty for this Redis's own.
"""

from minerace.store.redis.connection import Script

_NOW = """
local now_text = ARGV[1]
if now_text == '' then
  local time = redis.call('TIME')
  now_text = string.format('%d', time[1] * 1000 + math.floor(time[2] / 1000))
end
local now = tonumber(now_text)
"""

# On a Cluster, nodes tell the time, and their readings differ a little.
_HOLDS = """
local function holds(lapses, alive) return tonumber(lapses) > now and tonumber(alive) <= now + 1000 end
"""

# KEYS: lease, log. ARGV: time, node, token, lease_ms, create, then the nodes that are gone.
CLAIM = Script(f"""{_NOW}{_HOLDS}
local node, lapses, seq, alive = unpack(redis.call('HMGET', KEYS[1], 'node', 'until', 'seq', 'alive'))
local free = not node or node == ARGV[2] or not holds(lapses, alive)
for index = 6, #ARGV do free = free or node == ARGV[index] end
if not free then return {{node, lapses - now}} end
local entries = redis.call('XRANGE', KEYS[2], '-', '+')
if #entries == 0 then
  if ARGV[5] ~= '1' then redis.call('DEL', KEYS[1]) return nil end
  seq, alive = '0', now_text
end
redis.call('HSET', KEYS[1], 'node', ARGV[2], 'token', ARGV[3], 'until', string.format('%d', now + ARGV[4]),
  'seq', seq, 'alive', alive)
redis.call('PERSIST', KEYS[1])
redis.call('PERSIST', KEYS[2])
return {{entries, seq, alive}}
""")

# KEYS: (lease, log) per room. ARGV: time, lease_ms, then (token, seq, entry, checkpoint) per room.
# When Redis is full it refuses a script's first write and no later one, so a call is never half stored.
APPEND = Script(f"""{_NOW}
local lapses = string.format('%d', now + ARGV[2])
local stored = {{}}
for room = 1, #KEYS / 2 do
  local lease, log, arg = KEYS[room * 2 - 1], KEYS[room * 2], room * 4 - 1
  local held = redis.call('HMGET', lease, 'token', 'until', 'seq')
  local seq = ARGV[arg + 1]
  stored[room] = 0
  if held[1] == ARGV[arg] and tonumber(held[2]) > now and held[3] + 1 == tonumber(seq) then
    if ARGV[arg + 3] == '1' then redis.call('XADD', log, 'MAXLEN', '1', seq .. '-0', 'e', ARGV[arg + 2])
    else redis.call('XADD', log, seq .. '-0', 'e', ARGV[arg + 2]) end
    redis.call('HSET', lease, 'seq', seq, 'until', lapses, 'alive', now_text)
    stored[room] = 1
  end
end
return stored
""")

# KEYS: a lease per room. ARGV: time, lease_ms, then (token, seq) per room.
RENEW = Script(f"""{_NOW}
local lapses = string.format('%d', now + ARGV[2])
local renewed = {{}}
for room, lease in ipairs(KEYS) do
  local held = redis.call('HMGET', lease, 'token', 'until', 'seq')
  local token, seq = ARGV[room * 2 + 1], tonumber(ARGV[room * 2 + 2])
  renewed[room] = 0
  if held[1] == token and tonumber(held[2]) > now and tonumber(held[3]) >= seq then
    redis.call('HSET', lease, 'until', lapses, 'alive', now_text)
    renewed[room] = 1
  end
end
return renewed
""")

# KEYS: lease, log. ARGV: time, token, ttl_ms or ''. Expiry comes first: a full Redis still allows it.
RELEASE = Script(f"""{_NOW}
local token, lapses = unpack(redis.call('HMGET', KEYS[1], 'token', 'until'))
if token ~= ARGV[2] or tonumber(lapses) <= now then return 0 end
if ARGV[3] == '0' then redis.call('DEL', KEYS[1], KEYS[2]) return 1 end
if ARGV[3] ~= '' then
  redis.call('PEXPIRE', KEYS[1], ARGV[3])
  redis.call('PEXPIRE', KEYS[2], ARGV[3])
end
redis.call('HSET', KEYS[1], 'token', '', 'until', '0', 'alive', now_text)
return 1
""")

# KEYS: a lease per room. ARGV: time. Returns the node that holds each, or ''.
HOLDERS = Script(f"""{_NOW}{_HOLDS}
local holders = {{}}
for room, lease in ipairs(KEYS) do
  local node, lapses, alive = unpack(redis.call('HMGET', lease, 'node', 'until', 'alive'))
  holders[room] = node and holds(lapses, alive) and node or ''
end
return holders
""")
