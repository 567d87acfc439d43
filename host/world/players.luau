-- Players, whose characters stand where they spawn until a script moves them.
local assemblies = require("./assemblies")
local collisions = require("./collisions")
local createRig = require("./rigs")
local game = require("../engine/game")
local instance = require("../engine/instance")
local teams = require("./teams")
local threads = require("../engine/threads")
local transform = require("../datatypes/transform")
local tree = require("../engine/tree")
local values = require("../engine/values")

type Record = instance.Record

local players = {}
local joined = 0

local function allPlayers(): { Record }
	return tree.findAll(game.service("Players"), "Player")
end

local function filterPlayers(isWanted: (Record) -> boolean): { Player }
	local found = {}
	for _, player in game.service("Players").children do
		table.insert(found, if player.class.isA.Player and isWanted(player) then player.object else nil)
	end
	return found
end

local function copyChildren(from: Record?, to: Record)
	for _, child in if from then from.children else {} do
		local copy = tree.clone(child)
		if copy then
			tree.setParent(copy, to)
		end
	end
end

local function removeCharacter(player: Record)
	local character = player.values.Character
	if character then
		instance.fire(player, "CharacterRemoving", character)
		character.Parent = nil
		instance.set(player, "Character", nil)
	end
end

local function findSpawnPoint(player: Record): vector
	local spawns = tree.findAll(game.service("Workspace"), "SpawnLocation")
	local chosen = instance.getRecord(player, "RespawnLocation")
	if chosen and table.find(spawns, chosen) then
		table.insert(spawns, 1, chosen)
	end
	for _, spawn in spawns do
		local isOwn = instance.get(spawn, "TeamColor") == instance.get(player, "TeamColor")
		if instance.get(spawn, "Enabled") and (isOwn or instance.get(spawn, "Neutral")) then
			return assemblies.frameOf(spawn).origin + vector.create(0, instance.get(spawn, "Size").Y / 2, 0)
		end
	end
	return vector.zero
end

local function loadCharacter(player: Record)
	removeCharacter(player)
	local starter, name = game.service("StarterPlayer"), player.values.Name
	local custom = instance.findChild(starter, "StarterCharacter", "Model")
	local character = custom and tree.clone(custom) or createRig(name, "R15")
	character.values.Name, character.player, player.diedAt = name, player, nil
	copyChildren(instance.findChild(starter, "StarterCharacterScripts"), character)
	for _, old in tree.findAll(player, "Backpack") do
		tree.destroy(old)
	end
	copyChildren(game.service("StarterPack"), tree.add(player, "Backpack"))

	-- As in Roblox, it is announced before it is in the Workspace, and is moved to the spawn last.
	instance.set(player, "Character", character.object)
	instance.fire(player, "CharacterAdded", character.object)
	instance.fire(player, "CharacterAppearanceLoaded", character.object)
	tree.setParent(character, game.service("Workspace"))
	local rig = character.humanoid and assemblies.rigOf(character.humanoid)
	if rig then
		assemblies.move(
			rig.root,
			transform.at(findSpawnPoint(player) + vector.create(0, collisions.bodyOf(rig).standing, 0))
		)
	end
end

function players.join(name: string?): Player
	joined += 1
	local service = game.service("Players")
	local player = instance.create("Player", name or `Player{joined}`)
	player.values.UserId, player.values.DisplayName = -joined, player.values.Name
	tree.add(player, "PlayerGui")
	tree.setParent(player, service)
	teams.assign(player)
	instance.fire(service, "PlayerAdded", player.object)
	-- Its handlers connect to CharacterAdded first.
	threads.runDeferred()
	if player.parent and instance.get(service, "CharacterAutoLoads") and not player.values.Character then
		loadCharacter(player)
	end
	return player.object
end

function players.leave(player: Record)
	if player.parent and not player.isLeaving then
		player.isLeaving = true
		instance.fire(game.service("Players"), "PlayerRemoving", player.object)
		removeCharacter(player)
		tree.setParent(player, nil)
	end
end

instance.define("Player", {
	methods = {
		LoadCharacter = loadCharacter,
		LoadCharacterAsync = loadCharacter,
		Kick = players.leave,
		HasAppearanceLoaded = function(player: Record): boolean
			return player.values.Character ~= nil
		end,
		-- It has come by no teleport.
		GetJoinData = function(): {}
			return {}
		end,
		DistanceFromCharacter = function(player: Record, point: Vector3): number
			local head = player.values.Character and player.values.Character:FindFirstChild("Head")
			return if head then (head.Position - point).Magnitude else 0
		end,
	},
	events = { "CharacterAdded", "CharacterAppearanceLoaded", "CharacterRemoving" },
})

local function createFromDescription(_, description: HumanoidDescription, rigType: EnumItem): Model
	local name = values.convert(rigType, "Enum.HumanoidRigType", "the rig type").Name
	threads.task.wait()
	return createRig("Player", name, instance.recordOf(description, "the description").object).object
end

instance.define("Players", {
	methods = {
		CreateHumanoidModelFromDescription = createFromDescription,
		CreateHumanoidModelFromDescriptionAsync = createFromDescription,
		GetPlayers = function(): { Player }
			return filterPlayers(function()
				return true
			end)
		end,
		GetPlayerFromCharacter = function(_, character: Model?): Player?
			return filterPlayers(function(player: Record)
				return character ~= nil and player.values.Character == character
			end)[1]
		end,
		GetPlayerByUserId = function(_, id: number): Player?
			return filterPlayers(function(player: Record)
				return player.values.UserId == id
			end)[1]
		end,
	},
	events = { "PlayerAdded", "PlayerRemoving" },
})

-- Respawns those whose characters have died or gone.
function players.step()
	local service = game.service("Players")
	for _, player in if #service.children > 0 and instance.get(service, "CharacterAutoLoads") then allPlayers() else {} do
		local character = instance.getRecord(player, "Character")
		local humanoid = character and character.parent and character.humanoid
		if not humanoid or instance.get(humanoid, "Health") <= 0 then
			player.diedAt = player.diedAt or threads.now
			if threads.now - player.diedAt >= instance.get(service, "RespawnTime") then
				loadCharacter(player)
			end
		end
	end
end

return players
