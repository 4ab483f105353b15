local score, creatures = 0, {}
local Creature = {}
Creature.__index = Creature

function Creature:on_tick()
  self.age = self.age + 1
  if self.resting then
    self.energy = self.energy + 3
    if self.energy >= 60 then
      self.resting = false
      score = score + self.age % 7 + math.tointeger((math.modf(self.x)))
    end
  else
    self.energy = self.energy - 1
    self.x = self.x + self.pace
    if self.x > 1000.0 or self.x < 0.0 then self.pace = -self.pace end
    if self.energy <= 0 then self.resting = true end
  end
end

for i = 0, 2999 do
  local fields = { x = i % 1000 + 0.0, y = i * 7 % 1000 + 0.0, energy = 20 + i % 50, age = 0, pace = 1.0 + (i % 5) * 0.5, resting = false }
  creatures[#creatures + 1] = setmetatable(fields, Creature)
end

return function(now)
  for _, creature in ipairs(creatures) do creature:on_tick() end
  return score
end
