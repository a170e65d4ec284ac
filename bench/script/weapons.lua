-- Takes the number of weapons, their cycle, and whether to use a timer queue. Gives a function that runs so many
-- ticks and returns the total.
local count, cycle, use_timers = ...
local create, resume, yield = coroutine.create, coroutine.resume, coroutine.yield
local total = 0

local function polled_wait(ticks)
  for _ = 1, ticks do yield() end
end
local wait = use_timers and yield or polled_wait

local weapons = {}
for index = 1, count do
  weapons[index] = create(function()
    local ammo, delay = 6, (index - 1) % cycle
    if delay > 0 then wait(delay) end
    while true do
      wait(5)
      ammo = ammo - 1
      total = total + 10 + ammo * 2
      wait(10)
      if ammo == 0 then
        wait(60)
        ammo = 6
      end
    end
  end)
end

if not use_timers then
  return function(ticks)
    for _ = 1, ticks do
      for index = 1, count do resume(weapons[index]) end
    end
    return total
  end
end

-- A timing wheel that reuses its lists, so it makes no garbage.
local slots, lists, sizes, now = 256, {}, {}, 0
for slot = 0, slots - 1 do lists[slot], sizes[slot] = {}, 0 end
lists[0], sizes[0] = weapons, count
return function(ticks)
  for _ = 1, ticks do
    local due = lists[now]
    for index = 1, sizes[now] do
      local _, delay = resume(due[index])
      local slot = (now + delay) % slots
      sizes[slot] = sizes[slot] + 1
      lists[slot][sizes[slot]] = due[index]
    end
    sizes[now] = 0
    now = (now + 1) % slots
  end
  return total
end
