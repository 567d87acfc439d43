-- Humanoids: their members, and how they walk, jump, fall and die. They pass through each other.
local cframe = require("../datatypes/cframe")
local enum = require("../datatypes/enum")
local instance = require("../engine/instance")
local kinds = require("../engine/kinds")
local parts = require("./parts")
local solids = require("./solids")
local threads = require("../engine/threads")
local vector3 = require("../datatypes/vector3")
local workspace = require("./workspace")

type Record = instance.Record

local RADIUS, HEAD_ROOM, ARRIVAL, TIMEOUT, LONGEST_STEP = 1, 2, 1, 8, 1 / 50

local humanoids = {}
local present: { Record } = {}

local function rootOf(humanoid: Record): Record?
	local root = humanoid.parent and instance.findChild(humanoid.parent, "HumanoidRootPart")
	return if root and root.class.ancestry.BasePart then root else nil
end

-- Ends any move that is under way, without an event.
local function steer(humanoid: Record, direction: Vector3, deadline: number?)
	local root = rootOf(humanoid)
	humanoid.direction, humanoid.deadline = direction, deadline
	if root then
		root.wasTeleported = false
	end
end

local function setHealth(humanoid: Record, health: number)
	instance.set(
		humanoid,
		"Health",
		if humanoid.isDead then 0 else math.clamp(health, 0, instance.get(humanoid, "MaxHealth"))
	)
end

instance.define("Humanoid", {
	isCreatable = true,
	properties = {
		Health = 100,
		MaxHealth = 100,
		WalkSpeed = 16,
		JumpPower = 50,
		HipHeight = 0,
		Jump = false,
		AutoRotate = true,
		WalkToPoint = vector3.zero,
	},
	getters = {
		RootPart = function(humanoid: Record): BasePart?
			local root = rootOf(humanoid)
			return root and root.object
		end,
		MoveDirection = function(humanoid: Record): Vector3
			return humanoid.direction or vector3.zero
		end,
		FloorMaterial = function(humanoid: Record): EnumItem
			return if humanoid.isGrounded then enum.Material.Plastic else enum.Material.Air
		end,
	},
	setters = {
		Health = setHealth,
		MaxHealth = function(humanoid: Record, most: number)
			instance.set(humanoid, "MaxHealth", most)
			setHealth(humanoid, instance.get(humanoid, "Health"))
		end,
	},
	methods = {
		MoveTo = function(humanoid: Record, point: Vector3)
			instance.set(humanoid, "WalkToPoint", kinds.expect(point, "Vector3", "the location"))
			steer(humanoid, humanoid.direction or vector3.zero, threads.now + TIMEOUT)
		end,
		Move = function(humanoid: Record, direction: Vector3)
			local flat = kinds.expect(direction, "Vector3", "the direction") * vector3.new(1, 0, 1)
			steer(humanoid, if flat.Magnitude > 1 then flat.Unit else flat, nil)
		end,
		TakeDamage = function(humanoid: Record, amount: number)
			setHealth(humanoid, instance.get(humanoid, "Health") - amount)
		end,
		GetState = function(humanoid: Record): EnumItem
			local states = enum.HumanoidStateType
			return if humanoid.isDead
				then states.Dead
				elseif humanoid.isGrounded then states.Running
				else states.Freefall
		end,
	},
	events = { "Died", "HealthChanged", "MoveToFinished" },
	onMoved = function(humanoid: Record)
		parts.trackPresence(humanoid, present)
	end,
	onChanged = function(humanoid: Record, property: string)
		if property == "Health" then
			instance.fire(humanoid, "HealthChanged", instance.get(humanoid, property))
		end
	end,
})

local function followMoveTo(humanoid: Record, root: Record)
	if root.wasTeleported then
		return steer(humanoid, vector3.zero, nil)
	end
	local goal, position = instance.get(humanoid, "WalkToPoint"), parts.frameOf(root).Position
	local x, z = goal.X - position.X, goal.Z - position.Z
	local distance = math.sqrt(x * x + z * z)
	if distance > ARRIVAL and threads.now < humanoid.deadline then
		humanoid.direction = vector3.new(x / distance, 0, z / distance)
	else
		steer(humanoid, vector3.zero, nil)
		instance.fire(humanoid, "MoveToFinished", distance <= ARRIVAL)
	end
end

local function place(part: Record, frame: CFrame)
	part.values.CFrame = frame
end

local function walk(humanoid: Record, root: Record, dt: number)
	local frame, direction = parts.frameOf(root), humanoid.direction or vector3.zero
	local legs = instance.get(humanoid, "HipHeight") + instance.get(root, "Size").Y / 2
	local stride = instance.get(humanoid, "WalkSpeed") * dt
	local position = frame.Position
	local x, z, feet = position.X + direction.X * stride, position.Z + direction.Z * stride, position.Y - legs

	local rise = humanoid.rise or 0
	if humanoid.values.Jump then
		rise = if humanoid.isGrounded and not humanoid.isDead then instance.get(humanoid, "JumpPower") else rise
		instance.set(humanoid, "Jump", false)
	end
	-- A rig that has been put into the floor is lifted out of it.
	local reach = feet + math.max(solids.STEP_HEIGHT, if humanoid.isGrounded == nil then 2 * legs else 0)
	local floor = -math.huge
	for _, solid in solids.all() do
		if solids.covers(solid, x, z, RADIUS) then
			if solid.top <= reach then
				floor = math.max(floor, solid.top)
			elseif solid.bottom < position.Y + HEAD_ROOM then
				x, z = solids.pushOut(solid, x, z, RADIUS)
			end
		end
	end
	local pull = instance.get(workspace.record, "Gravity") * dt
	feet += (rise - pull / 2) * dt
	humanoid.isGrounded = feet <= floor
	humanoid.rise = if humanoid.isGrounded then 0 else rise - pull

	local y = math.max(feet, floor) + legs
	if x == position.X and z == position.Z and math.abs(y - position.Y) < 1e-9 then
		return
	end
	local right, up, back = frame.XVector, frame.YVector, frame.ZVector
	local speed = direction.Magnitude
	if speed > 0 and instance.get(humanoid, "AutoRotate") then
		local sin, cos = direction.X / speed, direction.Z / speed
		right, up, back = vector3.new(-cos, 0, sin), vector3.yAxis, vector3.new(-sin, 0, -cos)
	end
	parts.carry(humanoid.parent, frame, cframe.fromMatrix(vector3.new(x, y, z), right, up, back), place)
end

local function advance(humanoid: Record, dt: number)
	if not humanoid.isDead and instance.get(humanoid, "Health") <= 0 then
		humanoid.isDead = true
		instance.fire(humanoid, "Died")
	end
	local root = humanoid.isPresent and rootOf(humanoid)
	if humanoid.isDead then
		steer(humanoid, vector3.zero, nil)
	elseif root and humanoid.deadline then
		followMoveTo(humanoid, root)
	end
	if root and humanoid.isPresent and not root.values.Anchored then
		walk(humanoid, root, dt)
	end
end

function humanoids.step(dt: number)
	-- Short steps keep a rig from passing through a wall in a long frame.
	local steps = if #present > 0 then math.ceil(dt / LONGEST_STEP) else 0
	for _ = 1, steps do
		for _, humanoid in table.clone(present) do
			advance(humanoid, dt / steps)
		end
	end
	workspace.removeFallen()
end

return humanoids
