-- ProximityPrompts. What a player could not do is an error, so that a test of it cannot pass by doing nothing.
local errors = require("../engine/errors")
local game = require("../engine/game")
local instance = require("../engine/instance")
local space = require("./space")
local threads = require("../engine/threads")
local tree = require("../engine/tree")

type Record = instance.Record

local prompts = {}

instance.define(
	"ProximityPrompt",
	{ events = { "PromptButtonHoldBegan", "PromptButtonHoldEnded", "Triggered", "TriggerEnded" } }
)
instance.define(
	"ProximityPromptService",
	{ events = { "PromptButtonHoldBegan", "PromptButtonHoldEnded", "PromptTriggered", "PromptTriggerEnded" } }
)

local function positionOf(prompt: ProximityPrompt): Vector3?
	local holder = prompt.Parent
	return if not instance.recordOf(prompt).isInWorkspace
		then nil
		elseif holder:IsA("Attachment") then holder.WorldPosition
		elseif holder:IsA("PVInstance") then holder:GetPivot().Position
		else nil
end

local function findObstruction(prompt: ProximityPrompt, from: Vector3, to: Vector3): Record?
	local holder = instance.recordOf(if prompt.Parent:IsA("Attachment") then prompt.Parent.Parent else prompt.Parent)
	local hit = space.cast(from.native, (to - from).native, function(part: Record): boolean
		return not part.character and instance.get(part, "Transparency") < 1 and not tree.isWithin(part, holder)
	end)
	return hit and hit.part
end

local function whyNotUsable(prompt: ProximityPrompt, player: Player): string?
	local position, root = positionOf(prompt), player.Character and player.Character:FindFirstChild("HumanoidRootPart")
	if not player.Parent then
		return "the player has left the game"
	elseif not prompt.Enabled then
		return "it is not enabled"
	elseif not root then
		return "the player has no character"
	elseif not position then
		return "it is not on a part, a Model or an Attachment in the Workspace"
	end
	local studs = (root.Position - position).Magnitude
	if not (studs <= prompt.MaxActivationDistance) then
		return `it is {math.round(studs)} studs away, and reaches {prompt.MaxActivationDistance}`
	end
	-- There is no camera, so the player looks from its head.
	local eye = player.Character:FindFirstChild("Head") or root
	local obstruction = prompt.RequiresLineOfSight and findObstruction(prompt, eye.Position, position)
	return if obstruction
		then `it has RequiresLineOfSight, and {instance.getFullName(obstruction)} is in the way`
		else nil
end

function prompts.trigger(prompt: ProximityPrompt, player: Player)
	local function fire(event: string)
		instance.fire(instance.recordOf(prompt), event, player)
		instance.fire(
			game.service("ProximityPromptService"),
			(string.gsub(event, "^Trigger", "PromptTrigger")),
			prompt,
			player
		)
		threads.runDeferred()
	end
	local refusal = whyNotUsable(prompt, player)
	if not refusal and prompt.HoldDuration > 0 then
		local heldUntil = threads.now + prompt.HoldDuration
		fire("PromptButtonHoldBegan")
		repeat
			threads.task.wait()
			refusal = whyNotUsable(prompt, player)
		until refusal or threads.now + 1e-9 >= heldUntil
		fire("PromptButtonHoldEnded")
	end
	if refusal then
		errors.raise(`{player} cannot trigger {prompt:GetFullName()}: {refusal}`)
	end
	fire("Triggered")
	fire("TriggerEnded")
end

return prompts
