-- Runs one spec with TestEZ, inside the hooks of each init.spec above it.
local controls = require("./controls")
local instance = require("./engine/instance")
local threads = require("./engine/threads")

type Record = instance.Record
type Send = (kind: string, text: string) -> ()

local UNCAUGHT = "An error in another thread: "

-- An error in another thread, such as a started context's, fails the test that it happened in.
local function failOnUncaughtErrors(beforeTest: () -> ()): () -> ()
	return function()
		beforeEach(beforeTest)
		afterEach(function()
			threads.runDeferred()
			if #controls.errors > 0 then
				error(UNCAUGHT .. table.concat(controls.takeErrors(), "\n"), 0)
			end
		end)
	end
end

local function report(result, above: string?, send: Send)
	local node = result.planNode
	local title = if above then `{above} > {node.phrase}` else node.phrase
	if #result.errors > 0 then
		-- That hook is the host's, not the user's.
		local errors = string.gsub(table.concat(result.errors, "\n"), `afterEach hook: {UNCAUGHT}`, UNCAUGHT)
		send("failed", `{title}\n{errors}`)
	elseif node.type == "It" then
		send(if result.status == "Skipped" then "skipped" else "passed", title)
	end
	for _, child in result.children do
		report(child, title, send)
	end
end

return function(testEz, spec: Record, load: (Record) -> unknown, send: Send, beforeTest: () -> ())
	local layers = { spec }
	local folder = spec.parent
	while folder do
		local hooks = instance.findChild(folder, "init.spec")
		if hooks and hooks ~= spec then
			table.insert(layers, hooks)
		end
		folder = folder.parent
	end

	local plan = testEz.TestPlan.new()
	local node = plan:addChild("host", "Describe")
	node.callback = failOnUncaughtErrors(beforeTest)
	node:expand()
	for index = #layers, 1, -1 do
		-- An init.spec's own tests are run when it is the spec.
		for place = #node.children, 1, -1 do
			if node.children[place].type == "It" or node.children[place].type == "Describe" then
				table.remove(node.children, place)
			end
		end
		node = node:addChild(layers[index].file, "Describe")
		node.callback = load(layers[index])
		if type(node.callback) ~= "function" then
			error(`{layers[index].file} must return a function, as a TestEZ spec does`, 0)
		end
		node:expand()
	end

	local result = testEz.TestRunner.runPlan(plan).children[1]
	for _ = 1, #layers do
		if #result.errors > 0 or #result.children ~= 1 then
			break
		end
		result = result.children[1]
	end
	report(result, nil, send)
end
