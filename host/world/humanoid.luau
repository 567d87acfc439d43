-- The members of a Humanoid, and its states. walking.luau moves it.
local assemblies = require("./assemblies")
local enum = require("../datatypes/enum")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local measured = require("./measured")
local orders = require("./orders")
local threads = require("../engine/threads")
local tree = require("../engine/tree")
local values = require("../engine/values")
local vector3 = require("../datatypes/vector3")

type Record = instance.Record

-- The event that says when each state begins and ends.
local STATE_EVENTS = {
	Jumping = "Jumping",
	Freefall = "FreeFalling",
	PlatformStanding = "PlatformStanding",
	FallingDown = "FallingDown",
	Ragdoll = "Ragdoll",
	GettingUp = "GettingUp",
}
-- The states in which ChangeState leaves it unable to walk.
local FORCED_STATES = { Physics = true, Ragdoll = true, FallingDown = true, GettingUp = true }

-- `present` has those that are in the Workspace, in the order that they came, so that every run is the same.
local humanoids = { present = {} :: { Record } }

function humanoids.isStateEnabled(humanoid: Record, name: string): boolean
	return not (humanoid.disabledStates and humanoid.disabledStates[name])
end

-- `name` is from Enum.HumanoidStateType.
function humanoids.enterState(humanoid: Record, name: string)
	local old = humanoid.state or "Running"
	if name ~= old then
		humanoid.state, humanoid.stateSeconds = name, 0
		instance.fire(humanoid, STATE_EVENTS[old] or "", false)
		instance.fire(humanoid, STATE_EVENTS[name] or "", true)
		instance.fire(humanoid, "StateChanged", enum.HumanoidStateType[old], enum.HumanoidStateType[name])
	end
end

local function setHealth(humanoid: Record, health: number)
	-- Health stays between 0 and MaxHealth, even when infinite damage is taken from infinite health.
	local isGone = humanoid.isDead or health ~= health
	instance.set(
		humanoid,
		"Health",
		if isGone then 0 else math.clamp(health, 0, math.max(instance.get(humanoid, "MaxHealth"), 0))
	)
end

function humanoids.dieIfDue(humanoid: Record)
	if not humanoid.isDead and (humanoid.values.Health or 1) <= 0 and humanoids.isStateEnabled(humanoid, "Dead") then
		humanoid.isDead = true
		humanoids.enterState(humanoid, "Dead")
		instance.fire(humanoid, "Died")
	end
end

local function isProtected(humanoid: Record): boolean
	local root, holder = assemblies.rootPartOf(humanoid), humanoid.parent
	while holder and not holder.class.isA.Workspace do
		if holder.object:FindFirstChildOfClass("ForceField") then
			return true
		end
		holder = holder.parent
	end
	return root ~= nil and root.object:FindFirstChildOfClass("ForceField") ~= nil
end

local function toStateName(state: unknown): string
	return values.convert(state, "Enum.HumanoidStateType", "the state").Name
end

local methods = {}

function methods.MoveTo(humanoid: Record, point: Vector3, part: BasePart?)
	kinds.expect(point, "Vector3", "the location")
	instance.set(humanoid, "WalkToPart", part)
	instance.set(humanoid, "WalkToPoint", if part then part.CFrame:PointToObjectSpace(point) else point)
	orders.give(humanoid, {
		point = instance.get(humanoid, "WalkToPoint").native,
		part = instance.getRecord(humanoid, "WalkToPart"),
		deadline = threads.now + measured.moveToTimeout.value,
	})
end

function methods.Move(humanoid: Record, direction: Vector3)
	local flat = vector3.unwrap(direction, "the direction") * vector.create(1, 0, 1)
	orders.give(humanoid, { direction = flat / math.max(vector.magnitude(flat), 1) })
end

function methods.TakeDamage(humanoid: Record, amount: number)
	if not isProtected(humanoid) then
		instance.assign(humanoid, "Health", instance.get(humanoid, "Health") - amount)
	end
end

function methods.GetState(humanoid: Record): EnumItem
	return enum.HumanoidStateType[humanoid.state or "Running"]
end

function methods.ChangeState(humanoid: Record, state: EnumItem)
	local name = toStateName(state)
	if humanoid.isDead or not humanoids.isStateEnabled(humanoid, name) then
		return
	elseif name == "Dead" then
		return setHealth(humanoid, 0)
	end
	humanoid.forcedState, humanoid.mustJump, humanoid.restsUntil =
		if FORCED_STATES[name] then name else nil, name == "Jumping", nil
end

function methods.GetStateEnabled(humanoid: Record, state: EnumItem): boolean
	return humanoids.isStateEnabled(humanoid, toStateName(state))
end

function methods.SetStateEnabled(humanoid: Record, state: EnumItem, isEnabled: boolean)
	humanoid.disabledStates = humanoid.disabledStates or {}
	humanoid.disabledStates[toStateName(state)] = not isEnabled
	instance.fire(humanoid, "StateEnabledChanged", enum.HumanoidStateType[toStateName(state)], isEnabled)
end

function methods.UnequipTools(humanoid: Record)
	local player = humanoid.parent and humanoid.parent.player
	for _, tool in if humanoid.parent then tree.findAll(humanoid.parent, "Tool") else {} do
		tree.setParent(tool, player and instance.findChild(player, "Backpack"))
	end
end

function methods.EquipTool(humanoid: Record, tool: Tool)
	methods.UnequipTools(humanoid)
	tree.setParent(instance.recordOf(tool), humanoid.parent)
end

local function invalidateParts(model: Record?)
	for _, part in if model and model.isInWorkspace then tree.findAll(model, "BasePart") else {} do
		assemblies.invalidate(part)
	end
end

instance.define("Humanoid", {
	defaults = { Health = 100 },
	getters = {
		RootPart = function(humanoid: Record): BasePart?
			local root = assemblies.rootPartOf(humanoid)
			return root and root.object
		end,
		-- It stays zero under MoveTo.
		MoveDirection = function(humanoid: Record): Vector3
			return vector3.wrap(humanoid.order and humanoid.order.direction or vector.zero)
		end,
		FloorMaterial = function(humanoid: Record): EnumItem
			return if humanoid.feltFloor then instance.get(humanoid.feltFloor, "Material") else enum.Material.Air
		end,
	},
	setters = {
		Health = setHealth,
		WalkToPoint = function(humanoid: Record, point: Vector3)
			methods.MoveTo(humanoid, point)
		end,
	},
	methods = methods,
	events = {
		"Climbing",
		"Died",
		"FallingDown",
		"FreeFalling",
		"GettingUp",
		"HealthChanged",
		"Jumping",
		"MoveToFinished",
		"PlatformStanding",
		"Ragdoll",
		"Running",
		"StateChanged",
		"StateEnabledChanged",
		"Swimming",
	},
	onMoved = function(humanoid: Record)
		local model = if humanoid.parent
				and humanoid.parent.class.isA.Model
				and not humanoid.parent.class.isA.Workspace
			then humanoid.parent
			else nil
		if model ~= humanoid.model then
			if humanoid.model and humanoid.model.humanoid == humanoid then
				humanoid.model.humanoid = nil
			end
			if model then
				model.humanoid = humanoid
			end
			invalidateParts(humanoid.model)
			invalidateParts(model)
			humanoid.model = model
		end
		local place = table.find(humanoids.present, humanoid)
		if humanoid.isInWorkspace and not place then
			local last = humanoids.present[#humanoids.present]
			humanoid.serial = if last then last.serial + 1 else 1
			table.insert(humanoids.present, humanoid)
		elseif place and not humanoid.isInWorkspace then
			table.remove(humanoids.present, place)
		end
	end,
	onChanged = function(humanoid: Record, property: string)
		humanoid.restsUntil = nil
		if property == "Health" then
			instance.fire(humanoid, "HealthChanged", instance.get(humanoid, property))
		elseif property == "MaxHealth" then
			setHealth(humanoid, instance.get(humanoid, "Health"))
		elseif (property == "HipHeight" or property == "RigType") and humanoid.rig then
			humanoid.rig.body = nil
		elseif property == "PlatformStand" and humanoid.rig and #humanoid.rig.assembly.indexed > 1 then
			-- It decides which of two joined rigs carries the other.
			assemblies.invalidate(humanoid.rig.root)
		end
	end,
})

return humanoids
