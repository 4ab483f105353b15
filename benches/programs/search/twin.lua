local WIDTH, HEIGHT = 80, 80
local STEPS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
local maze, score, seed = {}, 0, 7
for y = 1, HEIGHT do
  maze[y] = {}
  for x = 1, WIDTH do
    seed = seed * 48271 % 2147483647
    maze[y][x] = y > 1 and seed % 4 == 0
  end
end

local function total_distance(walls, start)
  local distance = {}
  for y = 1, HEIGHT do
    local row = {}
    for x = 1, WIDTH do row[x] = -1 end
    distance[y] = row
  end
  distance[1][start] = 0
  local queue, head, total = { { start, 1 } }, 1, 0
  while head <= #queue do
    local here = queue[head]
    head = head + 1
    local far = distance[here[2]][here[1]]
    total = total + far
    for _, step in ipairs(STEPS) do
      local x, y = here[1] + step[1], here[2] + step[2]
      if x >= 1 and x <= WIDTH and y >= 1 and y <= HEIGHT and not walls[y][x] and distance[y][x] < 0 then
        distance[y][x] = far + 1
        queue[#queue + 1] = { x, y }
      end
    end
  end
  return total
end

return function(now)
  score = score + total_distance(maze, now % WIDTH + 1)
  return score
end
