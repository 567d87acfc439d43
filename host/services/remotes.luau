-- Remotes. There is no client, so what the server sends is kept for a spec to read, and a spec stands in for the client.
local errors = require("../engine/errors")
local game = require("../engine/game")
local instance = require("../engine/instance")
local values = require("../engine/values")

type Record = instance.Record
export type Sent = { player: Player, args: { unknown } }

local remotes = {}

local function send(remote: Record, player: Player, ...: unknown)
	remote.sent = remote.sent or {}
	table.insert(remote.sent, { player = player, args = { values.copyAll(...) } })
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
	instance.fire(remote, "OnServerEvent", player, values.copyAll(...))
end

function remotes.invokeServer(remote: Record, player: Player, ...: unknown): ...unknown
	local callback = remote.values.OnServerInvoke
		or errors.raise(`{instance.getFullName(remote)} has no OnServerInvoke`)
	return values.copyAll(callback(player, values.copyAll(...)))
end

return remotes
