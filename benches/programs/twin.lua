-- Runs a program's twin.lua for some ticks, and prints the seconds and the score.
local tick, score = dofile(arg[1]), 0
local started = os.clock()
for now = 1, tonumber(arg[2]) do score = tick(now) end
print(os.clock() - started)
print(score)
