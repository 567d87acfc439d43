--!strict
local bt = require(game:GetService("ReplicatedStorage").Canopy)

-- Returns a `run` whose contexts are given a new tree whenever `source`, or anything in it, changes.
local function liveTree(source: Instance, load: () -> bt.Node)
	local tree = load()
	local contexts: { [bt.Context]: true } = setmetatable({}, { __mode = "k" }) :: never
	local isDue = false

	local function reload()
		isDue = false
		-- Being destroyed is a change too.
		if not source.Parent then
			return
		end
		local ok, result = pcall(load)
		if not ok then
			warn(`{source.Name} was not reloaded, and the old tree runs on: {result}`)
			return
		end
		tree = result
		for context in contexts do
			context:setTree(tree)
		end
	end

	-- One edit is many changes.
	local function reloadSoon()
		if not isDue then
			isDue = true
			task.delay(0.2, reload)
		end
	end

	local function watch(part: Instance)
		part.Changed:Connect(reloadSoon)
		-- A Value's Changed is only for its value, and the order of children is in their names.
		part:GetPropertyChangedSignal("Name"):Connect(reloadSoon)
	end

	watch(source)
	source.DescendantRemoving:Connect(reloadSoon)
	source.DescendantAdded:Connect(function(added: Instance)
		watch(added)
		reloadSoon()
	end)
	for _, inside in source:GetDescendants() do
		watch(inside)
	end

	return function(board: unknown, agent: unknown, rate: number): bt.Context
		local context = bt.run(tree, board, agent, rate)
		contexts[context] = true
		return context
	end
end

return liveTree
