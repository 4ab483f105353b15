-- The asteroids tick in Lua 5.4 and LuaJIT. Usage: asteroids.lua FILE SIZE TICKS

local floor, sqrt = math.floor, math.sqrt
local size, ticks = tonumber(arg[2]) + 0.0, tonumber(arg[3])
local CELL = 128.0

local function thing(id, kind, x, y, dx, dy, r)
  return { id = id, kind = kind, x = x, y = y, dx = dx, dy = dy, r = r, alive = true, gone_at = 0 }
end

-- With only bouncing asteroids, moving and bouncing are one loop.
local function swarm(things)
  for _ = 1, ticks do
    for i = 1, #things do
      local t = things[i]
      local dx, dy, r = t.dx, t.dy, t.r
      local x, y = t.x + dx, t.y + dy
      t.x, t.y = x, y
      if (x <= r and dx < 0) or (x + r >= size and dx > 0) then t.dx = -dx end
      if (y <= r and dy < 0) or (y + r >= size and dy > 0) then t.dy = -dy end
    end
  end
  return things
end

local function swept_cells(t)
  local x, y, r = t.x, t.y, t.r
  local x0, y0 = x - t.dx, y - t.dy
  if x0 > x then x0, x = x, x0 end
  if y0 > y then y0, y = y, y0 end
  return floor((x0 - r) / CELL), floor((x + r) / CELL), floor((y0 - r) / CELL), floor((y + r) / CELL)
end

local function contact(b, a)
  local vx, vy = b.dx - a.dx, b.dy - a.dy
  local x, y, reach = b.x - a.x - vx, b.y - a.y - vy, a.r + b.r
  local gap = x * x + y * y - reach * reach
  if gap < 0 then return 0 end
  local closing, speed = -(x * vx + y * vy), vx * vx + vy * vy
  local root = closing * closing - speed * gap
  if closing <= 0 or root <= 0 then return 1 end
  return (closing - sqrt(root)) / speed
end

local function earlier(p, q)
  if p.when ~= q.when then return p.when < q.when end
  if p.b ~= q.b then return p.b.id < q.b.id end
  return p.a.id < q.a.id
end

-- Files the bullets in a uniform grid by their swept boxes, and looks each rock up in it.
-- A pair that shares two cells is found twice, and the second finds its bullet used.
local function hits(bullets, rocks)
  local grid, found = {}, {}
  for i = 1, #bullets do
    local left, right, top, bottom = swept_cells(bullets[i])
    for row = top, bottom do
      for cell = row * 4096 + left, row * 4096 + right do
        local members = grid[cell]
        if members then members[#members + 1] = bullets[i] else grid[cell] = { bullets[i] } end
      end
    end
  end
  for i = 1, #rocks do
    local a = rocks[i]
    local left, right, top, bottom = swept_cells(a)
    for row = top, bottom do
      for cell = row * 4096 + left, row * 4096 + right do
        local members = grid[cell]
        if members then
          for j = 1, #members do
            local when = contact(members[j], a)
            if when < 1 then found[#found + 1] = { when = when, b = members[j], a = a } end
          end
        end
      end
    end
  end
  table.sort(found, earlier)
  return found
end

local function move(group)
  for i = 1, #group do
    local t = group[i]
    t.x, t.y = t.x + t.dx, t.y + t.dy
  end
end

-- Applies the edges, and closes up the list over whatever has gone.
local function edges(group, tick)
  local kept, count = 0, #group
  for i = 1, count do
    local t = group[i]
    local x, y, r = t.x, t.y, t.r
    if x <= r or y <= r or x + r >= size or y + r >= size then
      local dx, dy = t.dx, t.dy
      if t.kind == "bullet" then
        if x + r < 0 or y + r < 0 or x - r > size or y - r > size then t.alive = false end
      elseif t.kind == "shrinking" then
        if (x <= r and dx < 0) or (x + r >= size and dx > 0) then t.dx = -dx end
        if (y <= r and dy < 0) or (y + r >= size and dy > 0) then t.dy = -dy end
      else
        local span = size + 2 * r
        if dx > 0 and x - r > size then t.x = x - span elseif dx < 0 and x + r < 0 then t.x = x + span end
        if dy > 0 and y - r > size then t.y = y - span elseif dy < 0 and y + r < 0 then t.y = y + span end
      end
    end
    if t.alive and t.gone_at ~= tick + 1 then
      kept = kept + 1
      group[kept] = t
    end
  end
  for i = count, kept + 1, -1 do group[i] = nil end
end

local function battle(things)
  local bullets, rocks, last_id = {}, {}, #things
  for _, t in ipairs(things) do table.insert(t.kind == "bullet" and bullets or rocks, t) end
  for tick = 1, ticks do
    move(bullets)
    move(rocks)
    for _, hit in ipairs(hits(bullets, rocks)) do
      local a, b = hit.a, hit.b
      if a.alive and b.alive then
        b.alive = false
        if a.kind == "plain" then
          a.dx, a.dy = 0.0, 0.0
          if a.gone_at == 0 then a.gone_at = tick + 100 end
        elseif a.kind == "shrinking" then
          a.r = a.r - 5
          a.alive = a.r > 15
        else
          a.alive = false
          for sign = -1, a.r >= 10 and 1 or -2, 2 do
            last_id = last_id + 1
            rocks[#rocks + 1] = thing(last_id, a.kind, a.x + sign * a.r, a.y + sign * a.r, a.dx, a.dy, a.r / 2)
          end
        end
      end
    end
    edges(bullets, tick)
    edges(rocks, tick)
  end
  for _, b in ipairs(bullets) do rocks[#rocks + 1] = b end
  return rocks
end

local things, has_bullets = {}, false
for line in io.lines(arg[1]) do
  local kind, x, y, dx, dy, r = line:match("(%S+) (%S+) (%S+) (%S+) (%S+) (%S+)")
  things[#things + 1] = thing(#things + 1, kind, x + 0.0, y + 0.0, dx + 0.0, dy + 0.0, r + 0.0)
  has_bullets = has_bullets or kind == "bullet"
end
local started = os.clock()
things = (has_bullets and battle or swarm)(things)
print(os.clock() - started)
table.sort(things, function(a, b) return a.id < b.id end)
for _, t in ipairs(things) do
  print(string.format("%.17g %.17g %.17g %.17g %.17g", t.x, t.y, t.dx, t.dy, t.r))
end
