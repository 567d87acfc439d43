--!strict
-- A stun, which may land on top of another.
local bt = require(game:GetService("ReplicatedStorage").Canopy)

local stunEnds: { [bt.Context]: number } = {}

local function stun(context: bt.Context, seconds: number)
	local ends = os.clock() + seconds
	if ends <= (stunEnds[context] or 0) then
		return
	end
	stunEnds[context] = ends
	context:pause()
	task.delay(seconds, function()
		-- A longer stun may have landed meanwhile.
		if stunEnds[context] == ends then
			stunEnds[context] = nil
			context:resume()
		end
	end)
end

return { stun = stun }
