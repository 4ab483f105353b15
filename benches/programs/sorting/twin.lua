local score = 0

local function filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do
    if keep(item) then kept[#kept + 1] = item end
  end
  return kept
end

return function(now)
  local seed, players = now, {}
  for number = 0, 1999 do
    seed = seed * 48271 % 2147483647
    players[#players + 1] = { number = number, points = seed % 1000 * 2000 + number, games = seed % 17 }
  end
  local least = 2 + now % 3
  local regulars = filter(players, function(player) return player.games >= least end)
  table.sort(regulars, function(a, b) return a.points > b.points end)
  for rank, player in ipairs(regulars) do score = score + player.number * ((rank - 1) % 10) end
  return score
end
