--!strict
-- Keeps NPCs that are not needed out of the game, and brings them back as new.
local bt = require(game:GetService("ReplicatedStorage").Canopy)

type Pooled = bt.Context<{ target: Model? }, Model>

local function putAway(context: Pooled)
	context:stop()
	context.agent.Parent = nil
end

local function bringBack(context: Pooled, at: CFrame)
	context.board.target = nil -- The board is yours, so `stop` has left it alone.
	context.agent:PivotTo(at)
	context.agent.Parent = workspace
	context:start() -- At the rate that it had.
end

return { putAway = putAway, bringBack = bringBack }
