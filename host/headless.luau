-- `_G.headless`: what a game's specs may do in place of players and the engine. Its type is in src/types/headless.ts.
local errors = require("./engine/errors")
local game = require("./engine/game")
local instance = require("./engine/instance")
local kinds = require("./engine/kinds")
local pathfinding = require("./world/pathfinding")
local players = require("./world/players")
local remotes = require("./services/remotes")
local threads = require("./engine/threads")

type Record = instance.Record

local headless = {}

local function expect(object: unknown, className: string): Record
	local record = if kinds.typeof(object) == "Instance" then instance.recordOf(object) else nil
	if not (record and record.class.isA[className]) then
		errors.raise(
			`expected a {string.gsub(className, "^Base", "")}, got {if record
				then record.class.name
				else kinds.typeof(object)}`
		)
	elseif className == "Player" and not record.parent then
		errors.raise(`{object} has left the game`)
	end
	return record
end

function headless.addPlayer(name: string?): Player
	local player = players.join(name and kinds.expect(name, "string", "the name"))
	threads.runDeferred()
	return player
end

function headless.removePlayer(player: Player)
	players.leave(expect(player, "Player"))
end

function headless.fireServer(remote: RemoteEvent, player: Player, ...: unknown)
	remotes.fireServer(expect(remote, "BaseRemoteEvent"), expect(player, "Player").object, ...)
	threads.runDeferred()
end

function headless.invokeServer(remote: RemoteFunction, player: Player, ...: unknown): ...unknown
	return remotes.invokeServer(expect(remote, "RemoteFunction"), expect(player, "Player").object, ...)
end

function headless.takeSent(remote: RemoteEvent): { remotes.Sent }
	return remotes.takeSent(expect(remote, "BaseRemoteEvent"))
end

instance.define(
	"ProximityPrompt",
	{ events = { "PromptButtonHoldBegan", "PromptButtonHoldEnded", "Triggered", "TriggerEnded" } }
)
instance.define(
	"ProximityPromptService",
	{ events = { "PromptButtonHoldBegan", "PromptButtonHoldEnded", "PromptTriggered", "PromptTriggerEnded" } }
)

-- What a player could not do is an error, so that a test of it cannot pass by doing nothing.
local function checkReach(prompt: ProximityPrompt, player: Player)
	local holder, root = prompt.Parent, player.Character and player.Character:FindFirstChild("HumanoidRootPart")
	local position = if not prompt:IsDescendantOf(game.service("Workspace").object)
		then nil
		elseif holder:IsA("Attachment") then holder.WorldPosition
		elseif holder:IsA("PVInstance") then holder:GetPivot().Position
		else nil
	local refusal = `{player} cannot trigger {prompt:GetFullName()}`
	if not prompt.Enabled then
		errors.raise(`{refusal}: it is not enabled`)
	elseif not position or not root then
		errors.raise(
			`{refusal}: {if root
				then "it is not on a part, a Model or an Attachment in the Workspace"
				else "the player has no character"}`
		)
	elseif (root.Position - position).Magnitude > prompt.MaxActivationDistance then
		errors.raise(
			`{refusal}: it is {math.round((root.Position - position).Magnitude)} studs away, and reaches {prompt.MaxActivationDistance}`
		)
	end
end

function headless.triggerPrompt(prompt: ProximityPrompt, player: Player)
	local record = expect(prompt, "ProximityPrompt")
	local function fire(event: string)
		instance.fire(record, event, player)
		instance.fire(
			game.service("ProximityPromptService"),
			(string.gsub(event, "^Trigger", "PromptTrigger")),
			prompt,
			player
		)
		threads.runDeferred()
	end
	checkReach(prompt, expect(player, "Player").object)
	if prompt.HoldDuration > 0 then
		fire("PromptButtonHoldBegan")
		threads.task.wait(prompt.HoldDuration)
		fire("PromptButtonHoldEnded")
	end
	fire("Triggered")
	fire("TriggerEnded")
end

function headless.setPathLatency(frames: number)
	if type(frames) ~= "number" or not (frames >= 1 and frames % 1 == 0) then
		errors.raise(`the latency must be a whole number of frames, 1 or more, got {frames}`)
	end
	pathfinding.latency = frames
end

return errors.strict("_G.headless", headless)
