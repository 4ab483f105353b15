local WIDTH, HEIGHT, SIDES = 80, 60, { 0, -1, 1 }
local self, score = { sand = {} }, 0
for y = 1, HEIGHT do
  self.sand[y] = {}
  for x = 1, WIDTH do self.sand[y][x] = 0 end
end

return function(now)
  local moved = 0
  for x = 0, WIDTH - 1 do
    self.sand[1][x + 1] = (x * 7 + now * 3) % 5 < 2 and 1 or 0
    if x % 3 ~= 0 then self.sand[HEIGHT][x + 1] = 0 end
  end
  for y = HEIGHT - 1, 1, -1 do
    for x = 2, WIDTH - 1 do
      if self.sand[y][x] ~= 0 then
        for _, side in ipairs(SIDES) do
          if self.sand[y + 1][x + side] == 0 then
            self.sand[y + 1][x + side] = 1
            self.sand[y][x] = 0
            moved = moved + 1
            break
          end
        end
      end
    end
  end
  score = score + moved
  return score
end
