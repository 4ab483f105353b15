local WIDTH, HEIGHT = 100, 60
local life, score, seed = { cells = {} }, 0, 1
for y = 1, HEIGHT do
  life.cells[y] = {}
  for x = 1, WIDTH do
    seed = seed * 48271 % 2147483647
    life.cells[y][x] = seed % 2
  end
end

function life:live_neighbours(x, y)
  local count = 0
  for dy = -1, 1 do
    for dx = -1, 1 do
      if dx ~= 0 or dy ~= 0 then
        count = count + self.cells[(y + dy - 1) % HEIGHT + 1][(x + dx - 1) % WIDTH + 1]
      end
    end
  end
  return count
end

return function(now)
  local following, alive = {}, 0
  for y = 1, HEIGHT do
    local row = {}
    for x = 1, WIDTH do
      local count = life:live_neighbours(x, y)
      local cell = (count == 3 or (count == 2 and life.cells[y][x] == 1)) and 1 or 0
      row[x] = cell
      alive = alive + cell
    end
    following[y] = row
  end
  life.cells = following
  score = score + alive
  return score
end
