-- The scenes in which engine.luau counts what NPCs ask of the engine.
local Players = game:GetService("Players")

-- Sets a case up, and returns how many NPCs it has, and perhaps a function that describes how they did.
export type Case = (bt: any, run: (tree: any, board: any, body: Instance) -> any) -> (number, (() -> string)?)

local template: Model? = nil

local function createBox(position: Vector3, size: Vector3): Part
	local part = Instance.new("Part")
	part.Anchored, part.Size, part.Position, part.Parent = true, size, position, workspace
	return part
end

local function createRig(x: number, z: number, tag: string?): Model
	template = template
		or Players:CreateHumanoidModelFromDescriptionAsync(
			Instance.new("HumanoidDescription"),
			Enum.HumanoidRigType.R15
		)
	local rig = template:Clone()
	rig:PivotTo(CFrame.new(x, 3, z))
	rig.Parent = workspace
	if tag then
		rig:AddTag(tag)
	end
	return rig
end

-- It runs in a wide curve, as a player does, until it is destroyed.
local function createRunner(x: number, z: number, speed: number): Model
	local player = _G.headless.addPlayer()
	local rig, humanoid = player.Character, player.Character.Humanoid
	rig:PivotTo(CFrame.new(x, 3, z))
	humanoid.WalkSpeed = speed
	task.spawn(function()
		local began = time()
		while rig.Parent do
			humanoid:Move(Vector3.new(math.cos((time() - began) / 10), 0, math.sin((time() - began) / 10)))
			task.wait(0.1)
		end
	end)
	return rig
end

local function createSwing(): string
	local sequence = Instance.new("KeyframeSequence")
	sequence.Loop = false
	Instance.new("Keyframe", sequence).Time = 1
	return game:GetService("KeyframeSequenceProvider"):RegisterKeyframeSequence(sequence)
end

local POSTS = { Vector3.new(40, 0, -200), Vector3.new(-40, 0, -200) }

local function isEnemy(_board: unknown, soldier: Model, other: Model): boolean
	return other:GetAttribute("Team") ~= soldier:GetAttribute("Team")
end

-- Both armies have one tag, and are out of each other's range. So each look asks the filter about as many as it may.
local function oneTag(size: number): Case
	return function(bt, run)
		local calls, began = 0, time()
		local function filter(board: unknown, soldier: Model, other: Model): boolean
			calls += 1
			return isEnemy(board, soldier, other)
		end
		local tree = bt.wait(math.huge)
			:serve(bt.npc.sense("target", { range = 80, among = "Soldier", filter = filter }))
		for index = 0, 2 * size - 1 do
			local side = index % 2 * 2 - 1
			local rig = createRig(side * (50 + 3 * (index // 2 % 25)), 3 * (index // 50), "Soldier")
			rig:SetAttribute("Team", side)
			run(tree, {}, rig)
		end
		return 2 * size,
			function()
				return string.format("%.0f calls of the filter", calls / (2 * size) / (time() - began))
			end
	end
end

local function armies(size: number, hasWall: boolean): Case
	return function(bt, run)
		if hasWall then
			createBox(Vector3.new(0, 10, 0), Vector3.new(2, 20, 600))
		end
		local boards, columns = {}, math.floor(math.sqrt(size / 4))
		for side, tags in { [-1] = { "West", "East" }, [1] = { "East", "West" } } do
			local tree = bt.wait(math.huge):serve(bt.npc.sense("target", { range = 60, among = tags[2] }))
			for index = 0, size - 1 do
				local rig = createRig(side * (6 + 3 * (index % columns)), 3 * (index // columns) - 90, tags[1])
				table.insert(boards, run(tree, {}, rig).board)
			end
		end
		return 2 * size,
			function()
				local seeing = 0
				for _, board in boards do
					seeing += if board.target then 1 else 0
				end
				return `{seeing} have a target`
			end
	end
end

-- They start behind a wall that has a door, or in the open.
local function horde(hasWall: boolean): Case
	return function(bt, run)
		for _, z in if hasWall then { -160, 160 } else {} do
			createBox(Vector3.new(20, 6, z), Vector3.new(2, 12, 300))
		end
		local runners, starts, last = {}, {}, 0
		for index = 1, 4 do
			runners[index] = createRunner(50, 40 * index - 100, 8)
		end
		local chase = bt.npc.follow("target")
		for index = 0, 999 do
			local rig = createRig(-5 * (index % 25), 5 * (index // 25) - 100)
			starts[rig.PrimaryPart] = rig.PrimaryPart.Position
			run(chase, { target = runners[index % 4 + 1] }, rig)
		end
		createBox(Vector3.new(0, 6, -200), Vector3.new(2, 12, 20))
		local guard = createRig(-40, -200).PrimaryPart
		run(bt.npc.patrol(POSTS), {}, guard.Parent)
		local began, frames, stood = time(), 0, 0
		task.spawn(function()
			while guard.Parent do
				local before = guard.Position
				task.wait()
				frames, stood = frames + 1, stood + if (guard.Position - before).Magnitude < 0.01 then 1 else 0
				for root, start in starts do
					if (root.Position - start).Magnitude > 1 then
						starts[root], last = nil, time() - began
					end
				end
			end
		end)
		return 1001,
			function()
				local moved = if next(starts) then "some never moved" else string.format("all moved in %.2f s", last)
				return string.format("%s; the patrol stood %.1f%%", moved, 100 * stood / frames)
			end
	end
end

-- They wait at a door of 6 studs for all of the time that is measured.
local function jam(bt: any, run: (tree: any, board: any, body: Instance) -> any): number
	for _, z in { -153, 153 } do
		createBox(Vector3.new(20, 10, z), Vector3.new(1, 20, 300))
	end
	-- Until the navmesh has caught up, paths lead through the doors of the scene before.
	task.wait(2)
	for index = 0, 49 do
		local x, z = -4 * (index // 10), 4 * (index % 10) - 18
		run(bt.npc.walkTo(Vector3.new(200 - x, 0, 3 * z)), {}, createRig(x + 12, z))
	end
	return 50
end

-- Two crowds meet in the open. They are as dense whatever their number.
local function meeting(count: number): Case
	return function(bt, run)
		for index = 0, count - 1 do
			local side, x, z = index % 2 * 2 - 1, 10 + 5 * (index // 2 % 5), 5 * (index // 10) - 250
			run(bt.npc.walkTo(Vector3.new(-side * 200, 0, z)), {}, createRig(side * x, z))
		end
		-- The world's own work on more rigs slows all code. So it has as many in each scene, and the rest walk far off, with no tree.
		for index = count, 999 do
			local humanoid =
				createRig(5 * (index % 10) - 600, 5 * (index // 10) - 250):FindFirstChildOfClass("Humanoid") :: Humanoid
			humanoid:Move(Vector3.xAxis)
		end
		return count
	end
end

local function senseOfPlayers(count: number): Case
	return function(bt, run)
		for index = 1, 10 do
			createRunner(20 + 4 * index, 4 * index, 1)
		end
		local tree = bt.wait(math.huge):serve(bt.npc.sense("target", { range = 100 }))
		for index = 1, count do
			run(tree, {}, createRig(0, 3 * index))
		end
		return count
	end
end

-- SimplePath's documented ways to patrol, by its Reached event, and to chase, by calling Run in a loop.
local simplePath = game:GetService("ReplicatedStorage"):FindFirstChild("SimplePath")

local function patrolBySimplePath(): number
	local path, post = require(simplePath).new(createRig(-40, -200)), 1
	path.Reached:Connect(function()
		post = 3 - post
		path:Run(POSTS[post])
	end)
	task.spawn(path.Run, path, POSTS[post])
	return 1
end

local function chaseBySimplePath(): number
	local rig, runner = createRig(0, 0), createRunner(30, 0, 15)
	local path = require(simplePath).new(rig)
	task.spawn(function()
		while rig.Parent do
			path:Run(runner.PrimaryPart)
		end
	end)
	return 1
end

local CASES: { { name: string, seconds: number, target: number?, setUp: Case } } = {
	{
		name = "patrol",
		seconds = 30,
		target = 40,
		setUp = function(bt, run)
			run(bt.npc.patrol(POSTS), {}, createRig(-40, -200))
			return 1
		end,
	},
	{
		name = "patrol with a speed",
		seconds = 30,
		target = 40,
		setUp = function(bt, run)
			run(bt.npc.patrol(POSTS, { speed = 8 }), {}, createRig(-40, -200))
			return 1
		end,
	},
	{
		name = "patrol round a wall",
		seconds = 30,
		target = 40,
		setUp = function(bt, run)
			createBox(Vector3.new(0, 6, -200), Vector3.new(2, 12, 20))
			run(bt.npc.patrol(POSTS), {}, createRig(-40, -200))
			return 1
		end,
	},
	{
		name = "chase, walkTo",
		seconds = 10,
		target = 120,
		setUp = function(bt, run)
			run(bt.npc.walkTo("target"), { target = createRunner(30, 0, 15) }, createRig(0, 0))
			return 1
		end,
	},
	{
		name = "chase, follow, caught up",
		seconds = 10,
		target = 120,
		setUp = function(bt, run)
			run(bt.npc.follow("target"), { target = createRunner(15, 0, 8) }, createRig(0, 0))
			return 1
		end,
	},
	{
		name = "whole zombie",
		seconds = 10,
		target = 250,
		setUp = function(bt, run)
			local npc = bt.npc
			local swing = npc.animate(createSwing()):guard(npc.canSee("target", 5))
			local attack = npc.follow("target"):serve(swing)
			local brain = bt.priority({ attack:guard(bt.when("target")), npc.patrol(POSTS, { pause = 2 }) })
			createRunner(30, 0, 10)
			run(npc.whileAlive(brain:serve(npc.sense("target", { range = 60 }), npc.locomotion())), {}, createRig(0, 0))
			return 1
		end,
	},
	{ name = "1,000 chasers", seconds = 4, setUp = horde(false) },
	{ name = "1,000 chasers, one door", seconds = 4, setUp = horde(true) },
	{ name = "50 at a door", seconds = 4, target = 150, setUp = jam },
	{ name = "100 meet", seconds = 2, setUp = meeting(100) },
	{ name = "1,000 meet", seconds = 2, setUp = meeting(1000) },
	{
		name = "1,000 with no Humanoid",
		seconds = 4,
		setUp = function(bt, run)
			local route = { Vector3.new(0, 1, 0), Vector3.new(40, 1, 0), Vector3.new(40, 1, 40), Vector3.new(0, 1, 40) }
			local walk = bt.npc.patrol(route, { path = false, within = 0 })
			for index = 0, 999 do
				local part = createBox(Vector3.new(-(index % 25), 1, index // 25), Vector3.one)
				part.CanCollide = false
				run(walk, {}, part)
			end
			return 1000
		end,
	},
	{ name = "1 senses 10 players", seconds = 10, setUp = senseOfPlayers(1) },
	{ name = "20 sense 10 players", seconds = 10, target = 80, setUp = senseOfPlayers(20) },
	{ name = "armies of 100", seconds = 4, target = 80, setUp = armies(100, false) },
	{ name = "armies of 1,000", seconds = 4, target = 80, setUp = armies(1000, false) },
	{ name = "one tag, armies of 100", seconds = 2, setUp = oneTag(100) },
	{ name = "one tag, armies of 1,000", seconds = 2, setUp = oneTag(1000) },
	{ name = "armies of 100, a wall", seconds = 4, setUp = armies(100, true) },
	{ name = "armies of 1,000, a wall", seconds = 4, setUp = armies(1000, true) },
}

if simplePath then
	table.insert(CASES, { name = "SimplePath: patrol", seconds = 30, setUp = patrolBySimplePath })
	table.insert(CASES, { name = "SimplePath: chase", seconds = 10, setUp = chaseBySimplePath })
end

return CASES
