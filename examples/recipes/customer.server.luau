--!strict
-- Five customers and two seats. Each queues, takes a free seat, waits to be served through a prompt, and leaves.
local Players = game:GetService("Players")
local bt = require(game:GetService("ReplicatedStorage").Canopy)
local npc = bt.npc

type Board = { seat: Part? }

local DOOR, EXIT = Vector3.new(0, 0, -20), Vector3.new(30, 0, -50)
local queue: { Model } = {}
local freeSeats: { Part } = {}

-- The NPC

local function joinQueue(_board: Board, rig: Model): Model
	table.insert(queue, rig)
	return rig
end

local function leaveQueue(_board: Board, rig: Model)
	table.remove(queue, table.find(queue, rig))
end

local function placeInQueue(_board: Board, rig: Model): Vector3
	return DOOR - Vector3.zAxis * 4 * assert(table.find(queue, rig))
end

local function mustWait(_board: Board, rig: Model): boolean
	return queue[1] ~= rig or #freeSeats == 0
end

local function takeSeat(board: Board): Part?
	board.seat = table.remove(freeSeats)
	return board.seat
end

local function freeSeat(board: Board)
	table.insert(freeSeats, assert(board.seat))
end

local dine = bt.task(function(board: Board, rig: Model, scope: bt.Scope)
	local seat = assert(board.seat)
	seat.Disabled = false
	seat:Sit(rig.Humanoid)
	scope:add(function()
		seat.Disabled, rig.Humanoid.Sit = true, false
	end)
	scope:wait(scope:add(Instance.new("ProximityPrompt", rig.PrimaryPart)).Triggered)
end)

local customer = bt.sequence({
	npc.follow(placeInQueue, { within = 1.5 }):guard(mustWait):always("success"):holding(joinQueue, leaveQueue),
	bt.sequence({ npc.walkTo("seat"), dine }):holding(takeSeat, freeSeat),
	npc.walkTo(EXIT),
	bt.call(function(_board: Board, rig: Model)
		rig:Destroy()
	end),
}):serve(npc.locomotion())

-- The scene

local function createBox(x: number, y: number, z: number, width: number, height: number, depth: number): Part
	local part = Instance.new("Part")
	part.Anchored, part.Size, part.Position = true, Vector3.new(width, height, depth), Vector3.new(x, y, z)
	part.Parent = workspace
	return part
end

local function createRig(name: string, x: number, z: number): Model
	local description = Instance.new("HumanoidDescription")
	local rig = Players:CreateHumanoidModelFromDescriptionAsync(description, Enum.HumanoidRigType.R15)
	rig.Name = name
	rig:PivotTo(CFrame.new(x, 3, z))
	rig.Parent = workspace
	return rig
end

createBox(0, -1, 0, 300, 2, 300)
for _, x in { -8, 8 } do
	-- A seat is disabled until its customer comes, since it would take anyone who touched it.
	local seat = Instance.new("Seat")
	seat.Anchored, seat.Disabled, seat.Size, seat.Position = true, true, Vector3.new(2, 1, 2), Vector3.new(x, 1, 10)
	seat.Parent = workspace
	table.insert(freeSeats, seat)
end
for number = 1, 5 do
	bt.run(npc.whileAlive(customer), {}, createRig(`Customer{number}`, 0, -60), 10)
	task.wait(1)
end

-- Under `canopy run`, the game ends when this script does.
task.wait(30)
