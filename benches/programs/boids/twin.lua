local SIGHT, TOO_CLOSE, TOP_SPEED = 60.3, 15.3, 6.0
local score, boids = 0, {}

local function on_tick(self)
  local seen, steer_x, steer_y = 0, 0.0, 0.0
  for _, other in ipairs(boids) do
    if other ~= self then
      local dx = other.x - self.x
      local dy = other.y - self.y
      local distance = math.sqrt(dx * dx + dy * dy)
      if distance < SIGHT then
        seen = seen + 1
        local pull = distance < TOO_CLOSE and -0.2 or 0.01
        steer_x = steer_x + (dx * pull + (other.dx - self.dx) * 0.1)
        steer_y = steer_y + (dy * pull + (other.dy - self.dy) * 0.1)
      end
    end
  end
  if seen > 0 then
    self.dx = self.dx + steer_x / seen
    self.dy = self.dy + steer_y / seen
  end
  local speed = math.sqrt(self.dx * self.dx + self.dy * self.dy)
  if speed > TOP_SPEED then
    self.dx = self.dx * (TOP_SPEED / speed)
    self.dy = self.dy * (TOP_SPEED / speed)
  end
  score = score + seen
end

for i = 0, 599 do
  boids[i + 1] = { x = i * 37 % 1000 + 0.0, y = i * 91 % 997 + 0.0, dx = i % 7 - 3.0, dy = i % 5 - 2.0 }
end

return function(now)
  for _, boid in ipairs(boids) do on_tick(boid) end
  for _, boid in ipairs(boids) do
    boid.x = (boid.x + boid.dx + 1000.0) % 1000.0
    boid.y = (boid.y + boid.dy + 1000.0) % 1000.0
  end
  return score
end
