--!strict
-- A tower defence. 500 enemies of three types, which have no Humanoid, walk a route on one tree.
local bt = require(game:GetService("ReplicatedStorage").Canopy)
local npc = bt.npc

type Enemy = { speed: number }
type Tower = { prefers: string, target: Model? }

-- The game's rules

local TYPES = {
	{ name = "Grunt", speed = 12, health = 20 },
	{ name = "Runner", speed = 24, health = 10 },
	{ name = "Tank", speed = 8, health = 200 },
}

local function count(name: string)
	workspace:SetAttribute(name, (workspace:GetAttribute(name) or 0) + 1)
end

local function getThrough(_board: Enemy, enemy: Part)
	count("Escaped")
	enemy:Destroy()
end

local function die(_board: Enemy, enemy: Part)
	count("Killed")
	enemy:Destroy()
end

local function shoot(board: Tower)
	local enemy = assert(board.target)
	enemy:SetAttribute("Health", enemy:GetAttribute("Health") - 10)
end

local route = Instance.new("Folder")
route.Name, route.Parent = "Route", workspace

-- The NPCs

local function speedOf(board: Enemy): number
	return board.speed
end

local march = npc.patrol(route, { laps = 1, path = false, within = 0, speed = speedOf })
local enemyTree = bt.priority({ npc.whileAlive(bt.sequence({ march, bt.call(getThrough) })), bt.call(die) })

local function score(board: Tower, _tower: Part, enemy: Model): number
	local progress = enemy:GetAttribute("Speed") * (time() - enemy:GetAttribute("SpawnedAt"))
	return if board.prefers == "Strongest" then enemy:GetAttribute("Health") else progress
end

local towerTree = bt.sequence({ npc.face("target"), bt.call(shoot):cooldown(0.5) })
	:serve(npc.sense("target", { range = 30, among = "Enemy", sight = false, memory = 0, score = score }))

-- The scene

local function createBox(x: number, y: number, z: number, width: number, height: number, depth: number): Part
	local part = Instance.new("Part")
	part.Anchored, part.Size, part.Position = true, Vector3.new(width, height, depth), Vector3.new(x, y, z)
	part.Parent = workspace
	return part
end

createBox(0, -1, 0, 300, 2, 300)
for index, corner in { Vector3.new(0, 1, -40), Vector3.new(0, 1, 40), Vector3.new(60, 1, 40) } do
	local marker = createBox(corner.X, corner.Y, corner.Z, 1, 1, 1)
	marker.Name, marker.CanCollide, marker.Parent = `Corner{index}`, false, route
end

for _, name in { "First", "Strongest" } do
	local tower = createBox(if name == "First" then -12 else 12, 3, 0, 3, 6, 3)
	tower.Name = name
	bt.run(towerTree, { prefers = name }, tower, 10)
end

for index = 0, 499 do
	local kind = TYPES[index % 3 + 1]
	local enemy = createBox(-60, 1, -40, 2, 2, 2)
	enemy.Name, enemy.CanCollide = kind.name, false
	enemy:SetAttribute("Health", kind.health)
	enemy:SetAttribute("Speed", kind.speed)
	enemy:SetAttribute("SpawnedAt", time())
	enemy:AddTag("Enemy")
	bt.run(enemyTree, { speed = kind.speed }, enemy, 4)
	task.wait()
end

-- Under `canopy run`, the game ends when this script does.
task.wait(30)
