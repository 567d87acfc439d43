-- Is the first to start a context with its copy of Canopy, and is then destroyed by the self-test.
local holder = script.Parent
local bt = require(holder.Canopy)

local function count(attribute: string)
	holder:SetAttribute(attribute, (holder:GetAttribute(attribute) or 0) + 1)
end

local countFrames = bt.task(function()
	while not holder:GetAttribute("IsOver") do
		count("TaskFrames")
		task.wait()
	end
end)
local countTicks = bt.poll(0, function()
	count("Ticks")
end)
bt.run(countFrames:serve(countTicks), {}, holder)
