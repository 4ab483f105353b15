local SYLLABLES = { "ka", "lo", "mi", "ren", "tu", "sha", "vo", "ni", "pel", "or" }
local score = 0

return function(now)
  local seed, parts = now, {}
  for i = 1, 3000 do
    seed = seed * 48271 % 2147483647
    parts[i] = SYLLABLES[seed % 10 + 1] .. SYLLABLES[seed // 10 % 10 + 1] .. " "
  end
  local counts, seen, last = {}, {}, ""
  for word in table.concat(parts):gmatch("[^ ]*") do
    counts[word] = (counts[word] or 0) + 1
    seen[#last .. ":" .. word] = true
    last = word
  end
  local total = 0
  for _ in pairs(seen) do total = total + 1 end
  for word, count in pairs(counts) do
    for i = 1, #word do
      if word:sub(i, i) == "o" then total = total + count end
    end
  end
  score = score + total
  return score
end
