-- One step of a Humanoid: it dies, walks, jumps, climbs, falls, or lies limp.
local assemblies = require("./assemblies")
local collisions = require("./collisions")
local game = require("../engine/game")
local groups = require("./collision-groups")
local humanoids = require("./humanoid")
local instance = require("../engine/instance")
local seats = require("./seats")
local space = require("./space")
local threads = require("../engine/threads")
local transform = require("../datatypes/transform")

type Record = instance.Record
type Rig = assemblies.Rig

-- In studs a second, each second. Roblox does not document these. At 16 studs a second, a start or a stop takes four frames.
local GROUND_ACCELERATION, AIR_ACCELERATION, LIMP_FRICTION = 240, 140, 60
-- A faster rig starts and stops in as few frames as one at this speed, or it would slide far past its goal.
local USUAL_SPEED = 16
-- The part of a turn that is made in a second, if it went on at its first rate.
local TURN_RATE = 12
local CLIMBING_PACE = 0.7
local ARRIVAL_STUDS, LONGEST_STEP, MOST_STRIDES = 1, 1 / 50, 50
local FLAT, UP = vector.create(1, 0, 1), vector.create(0, 1, 0)

local walking = {}
-- Rises whenever the ground may have changed under a rig that is at rest.
local sceneryVersion = 0

table.insert(space.onPartChanged, function()
	sceneryVersion += 1
end)
table.insert(space.onRigChanged, function(rig: Rig)
	rig.humanoid.restsUntil = nil
end)

-- The direction in which it is trying to walk.
local function findHeading(humanoid: Record, position: vector): vector
	if humanoid.deadline and humanoid.wasTeleported then
		humanoids.steer(humanoid, nil, nil)
	end
	if not humanoid.deadline then
		return humanoid.direction or vector.zero
	end
	local goal, part = instance.get(humanoid, "WalkToPoint").native, instance.getRecord(humanoid, "WalkToPart")
	if part then
		goal = transform.compose(assemblies.frameOf(part), transform.at(goal)).origin
	end
	local offset = (goal - position) * FLAT
	local distance = vector.magnitude(offset)
	if distance > ARRIVAL_STUDS and threads.now < humanoid.deadline then
		return offset / distance
	end
	humanoids.steer(humanoid, nil, nil)
	instance.fire(humanoid, "MoveToFinished", distance <= ARRIVAL_STUDS)
	return vector.zero
end

local function jumpSpeedOf(humanoid: Record, gravity: number): number
	if instance.get(humanoid, "UseJumpPower") then
		return instance.get(humanoid, "JumpPower")
	end
	return math.sqrt(2 * gravity * instance.get(humanoid, "JumpHeight"))
end

local function approach(from: vector, to: vector, most: number): vector
	local distance = vector.magnitude(to - from)
	return if distance <= most then to else from + (to - from) * (most / distance)
end

-- An upright frame that has turned some of the way to `heading`.
local function turn(frame: transform.Transform, heading: vector, dt: number): transform.Transform
	local yaw, wanted = math.atan2(frame.back.x, frame.back.z), math.atan2(-heading.x, -heading.z)
	local remaining = (wanted - yaw + math.pi) % (2 * math.pi) - math.pi
	yaw = if math.abs(remaining) < 1e-3 then wanted else yaw + remaining * math.min(TURN_RATE * dt, 1)
	local sin, cos = math.sin(yaw), math.cos(yaw)
	return transform.new(frame.origin, vector.create(cos, 0, -sin), UP, vector.create(sin, 0, cos))
end

-- Moves it by its velocity, as far as it can go. Returns its new position and velocity.
local function move(
	rig: Rig,
	position: vector,
	velocity: vector,
	isLimp: boolean,
	gravity: number,
	dt: number
): (vector, vector)
	local humanoid, body = rig.humanoid, collisions.bodyOf(rig)
	local legs, step = if isLimp then body.lying else body.standing, if isLimp then body.lying else body.step
	local stride, normal = velocity * FLAT * dt, humanoid.floorNormal
	if normal and stride ~= vector.zero then
		-- Its speed is measured along the slope.
		stride /= math.sqrt(1 + (vector.dot(normal, vector.normalize(stride)) / normal.y) ^ 2)
	end
	local rise = (velocity.y - gravity * dt / 2) * dt
	local moved, around = collisions.slide(rig, position, stride, legs, step, rise)

	local blocked = (moved - position - stride) * FLAT
	if vector.magnitude(blocked) > 1e-3 then
		local normalOfWall = vector.normalize(blocked)
		velocity -= normalOfWall * math.min(vector.dot(velocity, normalOfWall), 0)
	end
	local y, upward = position.y + rise, velocity.y - gravity * dt
	if y + body.head > around.ceiling and rise > 0 then
		y, upward = math.max(around.ceiling - body.head, position.y), 0
	end
	-- Its legs keep to the floor down a step or a slope.
	local slack = if humanoid.floor and not isLimp then step else 0
	local isGrounded = rise <= 0 and y - legs <= around.floor + slack
	humanoid.floor, humanoid.floorNormal =
		isGrounded and around.floorPart or nil, isGrounded and around.floorNormal or nil
	humanoid.wall = around.wall
	y = if isGrounded then around.floor + legs else math.max(y, around.floor + legs)
	return vector.create(moved.x, y, moved.z), velocity * FLAT + UP * (if isGrounded then 0 else upward)
end

local function reportSpeed(humanoid: Record, event: string, speed: number)
	if math.abs(speed - (humanoid.reportedSpeed or 0)) > 0.1 then
		humanoid.reportedSpeed = speed
		instance.fire(humanoid, event, speed)
	end
end

local function walk(rig: Rig, heading: vector, limpState: string?, jumps: boolean, dt: number)
	local humanoid, root = rig.humanoid, rig.root
	local gravity, speed = instance.get(game.service("Workspace"), "Gravity"), instance.get(humanoid, "WalkSpeed")
	local frame, velocity, wasGrounded = assemblies.frameOf(root), root.velocity or vector.zero, humanoid.floor ~= nil
	local climbs = humanoid.wall
		and humanoid.wall.class.isA.TrussPart
		and heading ~= vector.zero
		and humanoids.isStateEnabled(humanoid, "Climbing")

	local acceleration = if limpState
		then (if wasGrounded then LIMP_FRICTION else 0)
		elseif wasGrounded then GROUND_ACCELERATION * math.max(speed / USUAL_SPEED, 1)
		else AIR_ACCELERATION
	local upward = if jumps then jumpSpeedOf(humanoid, gravity) elseif climbs then speed * CLIMBING_PACE else velocity.y
	velocity = approach(velocity * FLAT, heading * speed, acceleration * dt) + UP * upward

	-- Strides shorter than its radius keep a fast rig from passing through a wall.
	local strides = math.clamp(
		math.ceil(vector.magnitude(velocity * FLAT) * dt / (collisions.bodyOf(rig).radius * 0.8)),
		1,
		MOST_STRIDES
	)
	local position = frame.origin
	for _ = 1, strides do
		position, velocity =
			move(rig, position, velocity, limpState ~= nil, if climbs then 0 else gravity, dt / strides)
	end
	root.velocity = velocity
	if heading ~= vector.zero and instance.get(humanoid, "AutoRotate") then
		assemblies.move(root, turn(transform.movedTo(frame, position), heading, dt))
	elseif vector.magnitude(position - frame.origin) > 1e-5 then
		assemblies.move(root, transform.movedTo(frame, position))
	elseif humanoid.floor then
		humanoid.restsUntil = sceneryVersion + groups.version + 1
	end

	if humanoid.isDead then
		return
	elseif humanoid.floor and humanoid.state == "Freefall" then
		humanoids.enterState(humanoid, "Landed")
	end
	local state = limpState
		or if jumps then "Jumping" elseif climbs then "Climbing" elseif humanoid.floor then "Running" else "Freefall"
	humanoids.enterState(humanoid, state)
	if state == "Running" or state == "Climbing" then
		reportSpeed(humanoid, state, vector.magnitude(velocity))
	end
end

local function advance(humanoid: Record, dt: number)
	local values = humanoid.values
	humanoids.dieIfDue(humanoid)
	local jumps = humanoid.mustJump or values.Jump and (humanoid.floor ~= nil or values.Sit == true)
	jumps = jumps
		and not humanoid.isDead
		and not values.PlatformStand
		and not humanoid.limpState
		and humanoids.isStateEnabled(humanoid, "Jumping")
	humanoid.mustJump = false
	if values.Jump or jumps then
		instance.set(humanoid, "Jump", false)
		instance.set(humanoid, "Sit", values.Sit == true and not jumps)
	end
	seats.update(humanoid)

	local rig = assemblies.rigOf(humanoid)
	if not rig then
		return
	end
	local heading = if humanoid.isDead then vector.zero else findHeading(humanoid, assemblies.frameOf(rig.root).origin)
	-- An immediate handler of MoveToFinished may have done anything.
	if assemblies.rigOf(humanoid) ~= rig or rig.assembly.isAnchored or rig.assembly.root ~= rig.root then
		return
	end
	space.refresh()
	local isResting = humanoid.restsUntil and sceneryVersion + groups.version < humanoid.restsUntil
	if not isResting or jumps or heading ~= vector.zero or rig.root.velocity ~= vector.zero then
		local limpState = if values.PlatformStand
			then "PlatformStanding"
			elseif values.Sit then "Seated"
			else humanoid.limpState
		walk(rig, if limpState then vector.zero else heading, limpState, jumps == true, dt)
	end
end

-- `afterStep` is called after each of the steps that a long frame is cut into.
function walking.step(dt: number, afterStep: () -> ())
	local steps = if #humanoids.present > 0 then math.ceil(dt / LONGEST_STEP) else 0
	for _ = 1, steps do
		for _, humanoid in table.clone(humanoids.present) do
			if humanoid.isInWorkspace then
				advance(humanoid, dt / steps)
			end
		end
		afterStep()
	end
end

return walking
