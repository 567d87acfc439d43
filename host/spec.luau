-- Runs one spec with TestEZ, inside the hooks of each init.spec above it.
local controls = require("./controls")
local instance = require("./engine/instance")
local modules = require("./modules")
local platform = require("./engine/platform")
local threads = require("./engine/threads")

type Record = instance.Record

local UNCAUGHT = "An error in another thread: "

-- An error in another thread, such as a started context's, fails the test that it happened in.
local function takeUncaughtErrors(): string?
	threads.runDeferred()
	return if #controls.errors > 0 then UNCAUGHT .. table.concat(controls.takeErrors(), "\n") else nil
end

-- TestEZ skips the later hooks once one has failed, so the end of a test is found by its session, and not by a hook.
local function watchTests(testEz, beginTest: () -> () -> ())
	local session, endTest = testEz.TestSession, nil
	local pushNode, popNode = session.pushNode, session.popNode
	function session.pushNode(self, node)
		endTest = if node.type == "It" then beginTest() else nil
		pushNode(self, node)
	end
	function session.popNode(self)
		if endTest then
			endTest()
			endTest = nil
			local uncaught = takeUncaughtErrors()
			if uncaught then
				self:setError(uncaught)
			end
		end
		popNode(self)
	end
end

local function report(result, above: string?)
	local node = result.planNode
	local title = if above then `{above} > {node.phrase}` else node.phrase
	if #result.errors > 0 then
		platform.send("failed", `{title}\n{table.concat(result.errors, "\n")}`)
	elseif node.type == "It" then
		platform.send(if result.status == "Skipped" then "skipped" else "passed", title)
	end
	for _, child in result.children do
		report(child, title)
	end
end

-- `beginTest` is called before each test, and what it returns is called after that test.
return function(testEz, spec: Record, beginTest: () -> () -> ())
	watchTests(testEz, beginTest)
	local layers = { spec }
	local folder = spec.parent
	while folder do
		local hooks = instance.findChild(folder, "init.spec", "ModuleScript")
		if hooks and hooks ~= spec then
			table.insert(layers, hooks)
		end
		folder = folder.parent
	end

	local plan = testEz.TestPlan.new()
	local node = plan
	for index = #layers, 1, -1 do
		-- An init.spec's own tests are run when it is the spec.
		for place = #node.children, 1, -1 do
			if node.children[place].type == "It" or node.children[place].type == "Describe" then
				table.remove(node.children, place)
			end
		end
		node = node:addChild(layers[index].source.file, "Describe")
		node.callback = modules.require(layers[index])
		if type(node.callback) ~= "function" then
			error(`{layers[index].source.file} must return a function, as a TestEZ spec does`, 0)
		end
		node:expand()
	end

	local result = testEz.TestRunner.runPlan(plan).children[1]
	for _ = 2, #layers do
		if #result.errors > 0 or #result.children ~= 1 then
			break
		end
		result = result.children[1]
	end
	report(result, nil)
end
