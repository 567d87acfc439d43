-- The globals that a script gets, besides Luau's own.
local errors = require("./engine/errors")
local game = require("./engine/game")
local instance = require("./engine/instance")
local kinds = require("./engine/kinds")
local threads = require("./engine/threads")
local workspace = require("./world/workspace")

local NOT_SIMULATED = [[Axes BrickColor CatalogSearchParams Color3 ColorSequence ColorSequenceKeypoint Content DateTime
	Faces Font NumberRange NumberSequence NumberSequenceKeypoint OverlapParams PathWaypoint PhysicalProperties Ray Rect
	Region3 Region3int16 SharedTable TweenInfo UDim UDim2 Vector2 Vector2int16 Vector3int16]]

local function clock(): number
	return threads.now
end

-- The engine's own functions are C functions, so the host's pass for those.
local function describeFrame(subject: unknown, level: unknown, options: string?): ...unknown
	if type(subject) == "number" then
		return debug.info(subject + 1, level)
	elseif type(subject) == "function" then
		return debug.info(subject, level)
	end
	local found = table.pack(debug.info(subject, level + (if subject == coroutine.running() then 1 else 0), options))
	if string.sub(options, 1, 1) == "s" and string.find(found[1] or "", "canopy-host/", 1, true) == 1 then
		found[1] = "[C]"
	end
	return table.unpack(found, 1, found.n)
end

local function createInstance(className: string, parent: Instance?): Instance
	local class = instance.classes[className]
	if not (class and class.isCreatable) then
		errors.notSimulated(`Instance.new("{className}")`)
	end
	return instance.create(className, nil, parent and instance.recordOf(parent, "the parent")).object
end

local function joined(take: (string) -> ()): (...unknown) -> ()
	return function(...)
		local texts = {}
		for index = 1, select("#", ...) do
			texts[index] = tostring((select(index, ...)))
		end
		take(table.concat(texts, " "))
	end
end

type Output = { print: (string) -> (), warn: (string) -> (), profile: (string) -> () }

return function(output: Output): { [string]: unknown }
	local globals = {
		_G = {},
		shared = {},
		game = game.root.object,
		workspace = workspace.record.object,
		task = threads.task,
		wait = threads.task.wait,
		spawn = threads.task.defer,
		delay = threads.task.delay,
		typeof = kinds.typeof,
		print = joined(output.print),
		warn = joined(output.warn),
		tick = clock,
		time = clock,
		os = setmetatable({ clock = clock }, { __index = os }),
		debug = setmetatable({
			info = describeFrame,
			profilebegin = output.profile,
			profileend = function()
				output.profile("end")
			end,
		}, { __index = debug }),
		Instance = errors.strict("Instance", { new = createInstance }),
		Vector3 = require("./datatypes/vector3"),
		CFrame = require("./datatypes/cframe"),
		Enum = require("./datatypes/enum"),
		Random = require("./datatypes/random"),
		RaycastParams = workspace.RaycastParams,
	}
	for name in string.gmatch(NOT_SIMULATED, "%w+") do
		globals[name] = errors.strict(name, {})
	end
	return globals
end
