-- Remotes. There is no client, so what the server sends is kept for a spec to read, and a spec stands in for the client.
local errors = require("../engine/errors")
local game = require("../engine/game")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local tree = require("../engine/tree")
local values = require("../engine/values")

type Record = instance.Record
export type Sent = { player: Player, args: { unknown } }

local remotes = {}

local function isReplicated(record: Record): boolean
	return record.isInGame == true
		and not tree.isWithin(record, game.service("ServerStorage"))
		and not tree.isWithin(record, game.service("ServerScriptService"))
end

local function dropIfLocal(value: unknown): unknown
	local kind = kinds.typeof(value)
	local isLocal = kind == "function"
		or kind == "thread"
		or kind == "Instance" and not isReplicated(instance.recordOf(value))
	return if isLocal then nil else value
end

-- What arrives on the other side of the network.
local function transmit(...: unknown): ...unknown
	return values.copyAll(dropIfLocal, ...)
end

local function send(remote: Record, player: Player, ...: unknown)
	remote.sent = remote.sent or {}
	table.insert(remote.sent, { player = player, args = { transmit(...) } })
end

for _, className in { "RemoteEvent", "UnreliableRemoteEvent" } do
	instance.define(className, {
		events = { "OnServerEvent" },
		methods = {
			FireClient = function(remote: Record, player: Player, ...: unknown)
				if not instance.recordOf(player, "FireClient's player").class.isA.Player then
					errors.raise("FireClient: player argument must be a Player object")
				end
				send(remote, player, ...)
			end,
			FireAllClients = function(remote: Record, ...: unknown)
				for _, player in game.service("Players").object:GetPlayers() do
					send(remote, player, ...)
				end
			end,
			FireServer = function()
				errors.raise("FireServer can only be called from the client")
			end,
		},
	})
end

function remotes.takeSent(remote: Record): { Sent }
	local sent = remote.sent or {}
	remote.sent = nil
	return sent
end

function remotes.fireServer(remote: Record, player: Player, ...: unknown)
	if not instance.hasListener(remote, "OnServerEvent") then
		errors.raise(`Nothing is connected to the OnServerEvent of {instance.getFullName(remote)}`)
	end
	instance.fire(remote, "OnServerEvent", player, transmit(...))
end

function remotes.invokeServer(remote: Record, player: Player, ...: unknown): ...unknown
	local callback = remote.values.OnServerInvoke
		or errors.raise(`{instance.getFullName(remote)} has no OnServerInvoke`)
	return transmit(callback(player, transmit(...)))
end

return remotes
