-- Players, whose characters stand where they spawn until a script moves them.
local cframe = require("../datatypes/cframe")
local game = require("../engine/game")
local instance = require("../engine/instance")
local threads = require("../engine/threads")
local vector3 = require("../datatypes/vector3")
local workspace = require("./workspace")
require("./animation")
require("./humanoid")

type Record = instance.Record

local players = {}
local joined = 0

-- The size of an R15 rig, with no limbs.
local function createRig(name: string): Model
	local model = instance.create("Model", name)
	local root = instance.create("Part", "HumanoidRootPart", model).object
	root.Size = vector3.new(2, 2, 1)
	model.object.PrimaryPart = root
	local humanoid = instance.create("Humanoid", nil, model)
	humanoid.object.HipHeight = 2
	instance.create("Animator", nil, humanoid)
	return model.object
end

local function removeCharacter(player: Record)
	local character = player.values.Character
	if character then
		instance.fire(player, "CharacterRemoving", character)
		character.Parent = nil
		instance.set(player, "Character", nil)
	end
end

local function loadCharacter(player: Record)
	removeCharacter(player)
	local character = createRig(player.values.Name)
	local spawn = workspace.record.object:FindFirstChildWhichIsA("SpawnLocation", true)
	local ground = if spawn then spawn.Position + vector3.yAxis * spawn.Size / 2 else vector3.zero
	character:PivotTo(cframe.new(ground + vector3.new(0, 3, 0)))
	character.Parent = workspace.record.object
	player.diedAt = nil
	instance.set(player, "Character", character)
	instance.fire(player, "CharacterAdded", character)
end

instance.define("HumanoidDescription", { isCreatable = true })
instance.define("Player", {
	properties = { Character = instance.REFERENCE, UserId = 0 },
	methods = { LoadCharacterAsync = loadCharacter },
	events = { "CharacterAdded", "CharacterRemoving" },
})
instance.define("Players", {
	properties = { RespawnTime = 5 },
	methods = {
		GetPlayers = function(service: Record): { Player }
			return service.object:GetChildren()
		end,
		GetPlayerFromCharacter = function(service: Record, character: Model?): Player?
			for _, player in service.children do
				if character and player.values.Character == character then
					return player.object
				end
			end
			return nil
		end,
		CreateHumanoidModelFromDescriptionAsync = function(): Model
			threads.task.wait()
			return createRig("Player")
		end,
	},
	events = { "PlayerAdded", "PlayerRemoving" },
})
local service = game.service("Players")

function players.join(): Player
	joined += 1
	local player = instance.create("Player", `Player{joined}`, service)
	player.values.UserId = -joined
	instance.fire(service, "PlayerAdded", player.object)
	-- Its handlers connect to CharacterAdded first.
	threads.runDeferred()
	loadCharacter(player)
	return player.object
end

function players.leave(player: Player)
	instance.fire(service, "PlayerRemoving", player)
	removeCharacter(instance.recordOf(player))
	player.Parent = nil
end

function players.step()
	for _, player in service.children do
		local character = player.values.Character
		local humanoid = character and character.Parent and character:FindFirstChildOfClass("Humanoid")
		if not humanoid or humanoid.Health <= 0 then
			player.diedAt = player.diedAt or threads.now
			if threads.now - player.diedAt >= instance.get(service, "RespawnTime") then
				loadCharacter(player)
			end
		end
	end
end

return players
