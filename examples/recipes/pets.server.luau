--!strict
-- Each player gets a dog that walks and a bat that flies. Both follow through a respawn, and teleport when left behind.
local Players = game:GetService("Players")
local bt = require(game:GetService("ReplicatedStorage").Canopy)
local npc = bt.npc

type Board = { owner: Player }

-- The NPCs

local function aboveOwner(board: Board): Vector3?
	local character = board.owner.Character
	return character and character:GetPivot().Position + Vector3.new(0, 6, 0)
end

local function teleport(board: Board, pet: Part)
	if board.owner.Character then
		pet:PivotTo(board.owner.Character:GetPivot() * CFrame.new(0, -2, 4))
	end
end

local catchUp = bt.sequence({ bt.check(npc.isWithin("owner", 50)):invert(), bt.call(teleport) })
local dog = bt.priority({ catchUp, npc.follow("owner", { within = 6, speed = 24 }) })
local bat = bt.priority({ catchUp, npc.follow(aboveOwner, { within = 3, speed = 24, path = false }) })

-- The scene

local function createBox(x: number, y: number, z: number, width: number, height: number, depth: number): Part
	local part = Instance.new("Part")
	part.Anchored, part.Size, part.Position = true, Vector3.new(width, height, depth), Vector3.new(x, y, z)
	part.Parent = workspace
	return part
end

createBox(0, -1, 0, 1000, 2, 1000)
createBox(40, 6, 0, 2, 12, 30)

local function givePets(player: Player)
	local home = Instance.new("Folder")
	home.Name, home.Parent = `{player.Name}'s pets`, workspace
	local trees: { [string]: bt.Node } = { Dog = dog, Bat = bat }
	for name, tree in trees do
		local pet = createBox(-5, 1, 0, 2, 2, 2)
		pet.Name, pet.CanCollide = name, false
		bt.run(tree, { owner = player }, pet, 10)
		pet.Parent = home
	end
end

Players.PlayerAdded:Connect(givePets)
Players.PlayerRemoving:Connect(function(player: Player)
	workspace[`{player.Name}'s pets`]:Destroy()
end)
for _, player in Players:GetPlayers() do
	givePets(player)
end

-- Under `canopy run`, the game ends when this script does.
task.wait(30)
