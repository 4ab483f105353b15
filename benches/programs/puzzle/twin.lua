-- The stock birds' rules for `splash` and `blue`, on a row of twelve pigs that last.
local board, stock, effects = {}, {}, {}
local Pig = {}
Pig.__index = Pig

function Pig:set_energy(energy)
  local lost = self.energy - energy
  if lost < 0 then
    effects[#effects + 1] = { "text", self.x, self.y, "+" .. -lost, "green" }
    self.energy = energy
    return
  end
  if self.on_damage then lost = self:on_damage(lost) end
  assert(type(lost) == "number", "on_damage must return a number")
  effects[#effects + 1] = { "text", self.x, self.y, lost == 0 and "blocked" or tostring(-lost), "yellow" }
  effects[#effects + 1] = { "sound", lost == 0 and "bounce" or "hit" }
  if self.energy <= lost then
    effects[#effects + 1] = { "burst", self.x, self.y, "green" }
    effects[#effects + 1] = { "sound", "pop" }
  end
  self.energy = self.energy - lost
end

for x = 0, 11 do board[x] = setmetatable({ x = x, y = 0, energy = 1000000 }, Pig) end

local function splash(target)
  target:set_energy(target.energy - 1)
  for _, side in ipairs({ 1, -1 }) do
    local pig = board[target.x + side]
    if pig then pig:set_energy(pig.energy - 1) end
  end
end

local function blue()
  local pigs = {}
  for _, pig in pairs(board) do pigs[#pigs + 1] = pig end
  table.sort(pigs, function(a, b) return a.y < b.y or (a.y == b.y and a.x < b.x) end)
  for _, pig in ipairs(pigs) do pig:set_energy(pig.energy - 1) end
end

local function play(command)
  effects = {}
  local bird, slot = command:match("(%a+) ?(%d*)")
  assert(stock[bird] ~= 0, "there is no such bird left")
  if stock[bird] then stock[bird] = stock[bird] - 1 end
  effects[1] = { "sound", "launch" }
  if slot ~= "" then
    effects[2] = { "flight", bird, { { tonumber(slot), 0 } } }
    splash(board[tonumber(slot)])
  else
    effects[2] = { "flight", bird, { { 5.5, 0.0 } } }
    blue()
  end
  for x, pig in pairs(board) do
    if pig.energy <= 0 then board[x] = nil end
  end
  for x, pig in pairs(board) do assert(x == pig.x and x >= 0 and x < 12, "this launch left a pig out of place") end
  if not next(board) then effects[#effects + 1] = { "won" } end
end

return function(now)
  play(now % 4 == 0 and "blue" or "splash " .. now % 12)
  local total = 0
  if now % 1000 == 0 then
    for _, pig in pairs(board) do total = total + pig.energy end
  end
  return total
end
