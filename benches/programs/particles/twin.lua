local sparks, score = {}, 0

return function(now)
  for i = 0, 19 do
    sparks[#sparks + 1] = { x = 50.0, y = 0.0, dx = (i - 10) * 0.25, dy = 4.0 + now % 3, life = 30 + i }
  end
  local bounces, living = 0, {}
  for _, spark in ipairs(sparks) do
    spark.dy = spark.dy - 0.25
    spark.x = spark.x + spark.dx
    spark.y = spark.y + spark.dy
    spark.life = spark.life - 1
    if spark.y < 0.0 then
      spark.dy = spark.dy * -0.5
      bounces = bounces + 1
    end
  end
  for _, spark in ipairs(sparks) do
    if spark.life > 0 then living[#living + 1] = spark end
  end
  sparks = living
  score = score + bounces + #sparks
  return score
end
