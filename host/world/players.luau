-- Players, whose characters stand where they spawn until a script moves them.
local characters = require("./characters")
local createRig = require("./rigs")
local enum = require("../datatypes/enum")
local game = require("../engine/game")
local instance = require("../engine/instance")
local teams = require("./teams")
local threads = require("../engine/threads")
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

function players.join(name: string?): Player
	joined += 1
	local service = game.service("Players")
	local player = instance.create("Player", name or `Player{joined}`)
	player.values.UserId, player.values.DisplayName = -joined, player.values.Name
	tree.add(player, "PlayerGui")
	tree.add(player, "StarterGear")
	tree.setParent(player, service)
	teams.assign(player)
	instance.fire(service, "PlayerAdded", player.object)
	-- Its handlers connect to CharacterAdded first.
	threads.runDeferred()
	if player.parent and instance.get(service, "CharacterAutoLoads") and not player.values.Character then
		characters.load(player)
	end
	return player.object
end

function players.leave(player: Record, reason: EnumItem?)
	if player.parent and not player.isLeaving then
		player.isLeaving = true
		instance.fire(game.service("Players"), "PlayerRemoving", player.object, reason or enum.PlayerExitReason.Unknown)
		-- Its handlers find the player still in the game, and with its character.
		threads.runDeferred()
		characters.remove(player)
		tree.setParent(player, nil)
		threads.runDeferred()
	end
end

function players.removeAll()
	for _, player in allPlayers() do
		players.leave(player)
	end
end

instance.define("Player", {
	methods = {
		LoadCharacter = characters.load,
		LoadCharacterAsync = characters.load,
		-- Later, since leaving runs the deferred threads, which must not happen in the middle of the caller.
		Kick = function(player: Record)
			threads.task.defer(threads.create(players.leave), player, enum.PlayerExitReason.CreatorKick)
		end,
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
				characters.load(player)
			end
		end
	end
end

return players
