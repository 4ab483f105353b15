local WIDTH, HEIGHT, score = 7, 7, 0

local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

local function is_safe(queens, column)
  local row = #queens + 1
  for earlier = 1, row - 1 do
    if queens[earlier] == column or math.abs(queens[earlier] - column) == row - earlier then return false end
  end
  return true
end

local function solutions(queens)
  if #queens == HEIGHT then return 1 end
  local found = 0
  for column = 1, WIDTH do
    if is_safe(queens, column) then
      queens[#queens + 1] = column
      found = found + solutions(queens)
      queens[#queens] = nil
    end
  end
  return found
end

return function(now)
  score = score + fibonacci(20 + now % 2) + solutions({})
  return score
end
